#include "base/file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <cstdlib>
#include <format>

#include "base/environment.hpp"
#include "base/error.hpp"

namespace sleuth::base {

Fd::~Fd() {
  if (descriptor_ >= 0) ::close(descriptor_);
}

std::string read_file(const std::filesystem::path& path) {
  const Fd file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  std::string content;
  std::array<char, 16384> buffer{};
  while (file) {
    const ssize_t size = TEMP_FAILURE_RETRY(::read(file.get(), buffer.data(), buffer.size()));
    if (size == 0) return content;
    if (size < 0) break;
    content.append(buffer.data(), static_cast<std::size_t>(size));
  }
  throw system_error("cannot read " + path.string(), "check the path and its permissions");
}

void write_all(int descriptor, std::string_view bytes, std::string_view name) {
  while (!bytes.empty()) {
    const ssize_t size = TEMP_FAILURE_RETRY(::write(descriptor, bytes.data(), bytes.size()));
    if (size < 0) throw system_error(std::format("cannot write {}", name));
    bytes.remove_prefix(static_cast<std::size_t>(size));
  }
}

void write_new_file(const std::filesystem::path& path, std::string_view bytes) {
  const Fd file(::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600));
  write_all(file.get(), bytes, path.string());
}

void make_private_folder(const std::filesystem::path& folder) {
  std::error_code unwritable;
  std::filesystem::create_directories(folder.parent_path().parent_path(), unwritable);
  for (const std::filesystem::path& path : {folder.parent_path(), folder}) ::mkdir(path.c_str(), 0700);
}

AtomicFile::AtomicFile(std::filesystem::path path, mode_t mode) : path_(std::move(path)) {
  static std::atomic<unsigned> drafts;
  draft_ = path_.parent_path() / std::format(".sleuth-{}-{}.part", ::getpid(), drafts++);
  // A file that is replaced must not become more readable than it was.
  if (struct stat replaced{}; ::stat(path_.c_str(), &replaced) == 0) mode &= replaced.st_mode;
  file_ = Fd(::open(draft_.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, mode));
  if (!file_) throw system_error("cannot write " + path_.string(), "choose a folder that exists and is writable");
}

AtomicFile::~AtomicFile() {
  if (file_) ::unlink(draft_.c_str());
}

void AtomicFile::write(std::string_view bytes) const { write_all(file_.get(), bytes, path_.string()); }

void AtomicFile::commit(Sync sync) {
  const bool syncs = sync == Sync::always || ::access(path_.c_str(), F_OK) == 0;
  // A network's file system reports a failed write only at one of these.
  if ((syncs ? ::fsync(file_.get()) : ::close(::dup(file_.get()))) != 0 ||
      ::rename(draft_.c_str(), path_.c_str()) != 0) {
    throw system_error("cannot write " + path_.string());
  }
  file_ = {};
}

void mark_used(const std::filesystem::path& entry) {
  std::error_code read_only;
  std::filesystem::last_write_time(entry, std::filesystem::file_time_type::clock::now(), read_only);
}

TempFolder::TempFolder() {
  std::string pattern = temp_folder() / "sleuth-XXXXXX";
  if (::mkdtemp(pattern.data()) == nullptr) {
    throw system_error("cannot make a folder in " + temp_folder().string(), "set TMPDIR to a writable folder");
  }
  path_ = std::filesystem::canonical(pattern);
}

TempFolder::~TempFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

}  // namespace sleuth::base
