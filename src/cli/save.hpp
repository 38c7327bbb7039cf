// The pair of files that --save writes.
#pragma once

#include <filesystem>
#include <string>

#include "ask/answer.hpp"
#include "card/dataset.hpp"

namespace sleuth::cli {

/// `NAME.json` and `NAME.md`.
class SaveTarget {
 public:
  /// Throws an Error unless both are free or hold an earlier saved answer; so make it before asking.
  SaveTarget(const std::string& name, const card::Dataset& dataset);

  /// Returns a line that says what was written.
  [[nodiscard]] std::string write(const ask::Answer& answer, const card::Sources& sources,
                                  const std::string& definitions) const;

 private:
  const card::Dataset& dataset_;
  std::filesystem::path json_;
  std::filesystem::path markdown_;
};

}  // namespace sleuth::cli
