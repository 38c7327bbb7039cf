// The notebook's files: those named on the command line, and the copies of those that the page sends.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>

#include "base/file.hpp"
#include "serve/http.hpp"

namespace sleuth::serve {

inline constexpr std::uint64_t most_upload_bytes = 4'000'000'000;

struct File {
  enum class Origin { command_line, upload, sample };

  Origin origin = Origin::command_line;
  std::string name;   // For a person to read; never a path to open.
  std::string input;  // What the reader opens.
};

/// The copy of an upload lives as long as one of these does.
using SharedFile = std::shared_ptr<const File>;

/// A private folder of copies. Safe to use from many threads.
class Uploads {
 public:
  /// Writes what `read` hands over to disk. Throws an Error, and keeps nothing, past `most_upload_bytes`.
  [[nodiscard]] SharedFile store(File::Origin origin, const std::string& name,
                                 const std::function<void(const Sink&)>& read) const;
  /// `text` with the path of each copy cut down to its name.
  [[nodiscard]] std::string without_folders(std::string text) const;
  /// Deletes every copy now, and refuses more.
  void close() const;

 private:
  base::TempFolder folder_;
};

/// Throws an Error if an upload of this size is not taken.
void require_upload_fits(const std::string& name, std::uint64_t bytes);

}  // namespace sleuth::serve
