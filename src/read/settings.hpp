#pragma once

#include <optional>
#include <string>
#include <vector>

#include "infer/reading.hpp"
#include "read/input/bytes.hpp"
#include "read/layout/layout.hpp"
#include "read/options.hpp"

namespace sleuth::read {

/// The user's options, checked and parsed.
class Settings {
 public:
  /// Throws an Error for one that makes no sense.
  explicit Settings(const Options& chosen);

  /// What the options say of the column with this heading.
  [[nodiscard]] infer::Context context_for(const layout::Heading& heading) const;
  /// Throws an Error if --type names a column that none of `tables` has.
  void check_types_were_used(const std::vector<table::Table>& tables) const;

  const Options& options;
  char delimiter = 0;
  std::filesystem::path column_folder;  // Where the values are written, if they are to be cached.
  std::optional<Bytes> excerpted;       // The only file, if long texts are to be left in it.

 private:
  struct ChosenType {
    std::string column;
    infer::Forced type;

    [[nodiscard]] bool is_for(const std::string& name, const std::string& header) const;
  };

  infer::Context context_;
  std::vector<ChosenType> types_;
};

}  // namespace sleuth::read
