#pragma once

#include <sys/types.h>

#include <filesystem>
#include <string>
#include <string_view>
#include <utility>

namespace sleuth::base {

/// Owns a file descriptor.
class Fd {
 public:
  Fd() = default;
  explicit Fd(int descriptor) : descriptor_(descriptor) {}
  Fd(Fd&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}
  Fd& operator=(Fd other) noexcept {
    std::swap(descriptor_, other.descriptor_);
    return *this;
  }
  ~Fd();

  [[nodiscard]] int get() const { return descriptor_; }
  explicit operator bool() const { return descriptor_ >= 0; }

 private:
  int descriptor_ = -1;
};

/// The whole of a small file. Throws an Error that names the path.
[[nodiscard]] std::string read_file(const std::filesystem::path& path);

/// Writes all of `bytes`; `name` stands for the file in the Error.
void write_all(int descriptor, std::string_view bytes, std::string_view name);

/// A private file that must not exist yet.
void write_new_file(const std::filesystem::path& path, std::string_view bytes);

/// Makes `folder` and its parent, if they can be made, for the user alone.
void make_private_folder(const std::filesystem::path& folder);

/// A file that takes the place of `path` on `commit`, and leaves no trace without it.
class AtomicFile {
 public:
  explicit AtomicFile(std::filesystem::path path, mode_t mode = 0666);
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;
  ~AtomicFile();

  [[nodiscard]] int descriptor() const { return file_.get(); }
  void write(std::string_view bytes) const;
  /// When to wait for the disk. Without that, a power cut can lose both the new content and what it replaced.
  enum class Sync { always, when_replacing };
  void commit(Sync sync = Sync::always);

 private:
  std::filesystem::path path_;
  std::filesystem::path draft_;
  Fd file_;
};

/// Dates a cache's entry now, if it can. The kernel's own stamps are too coarse to order two quick commands.
void mark_used(const std::filesystem::path& entry);

/// A private folder under the system's temporary one, removed with all that it holds.
class TempFolder {
 public:
  TempFolder();
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;
  ~TempFolder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace sleuth::base
