#include "read/input/bytes.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <format>
#include <utility>

#include "base/error.hpp"

namespace sleuth::read {
namespace {

struct Version {
  std::uint64_t size;
  std::int64_t modified;
};

Version version_of(const base::Fd& file, const std::string& name) {
  struct stat status{};
  if (::fstat(file.get(), &status) != 0) throw base::system_error("cannot read " + name);
  return {static_cast<std::uint64_t>(status.st_size), status.st_mtim.tv_sec * 1'000'000'000 + status.st_mtim.tv_nsec};
}

base::Error changed(const std::string& name) {
  return base::Error(name + " changed while it was being read", "try again when it has been saved");
}

}  // namespace

Bytes::Bytes(base::Fd file, std::string name) {
  const Version version = version_of(file, name);
  size_ = version.size;
  file_ = std::make_shared<const File>(std::move(file), std::move(name), version.size, version.modified);
}

Bytes Bytes::part(std::uint64_t offset, std::uint64_t size) const {
  Bytes part = *this;
  offset = std::min(offset, size_);
  part.offset_ += offset;
  part.size_ = std::min(size, size_ - offset);
  return part;
}

base::Fd Bytes::reopened() const {
  base::Fd file(::fcntl(file_->descriptor.get(), F_DUPFD_CLOEXEC, 0));
  if (!file) throw base::system_error("cannot read " + name());
  return file;
}

std::size_t Bytes::read(std::uint64_t offset, std::span<char> out) const {
  const std::size_t wanted = std::min<std::uint64_t>(out.size(), size_ - std::min(offset, size_));
  for (std::size_t done = 0; done < wanted;) {
    const ssize_t size = TEMP_FAILURE_RETRY(::pread(file_->descriptor.get(), out.data() + done, wanted - done,
                                                    static_cast<off_t>(offset_ + offset + done)));
    if (size < 0) throw base::system_error("cannot read " + name());
    if (size == 0) throw changed(name());
    done += static_cast<std::size_t>(size);
  }
  return wanted;
}

std::string Bytes::read(std::uint64_t offset, std::size_t most) const {
  std::string text(part(offset, most).size(), '\0');
  read(offset, text);
  return text;
}

std::uint64_t Bytes::line_at(std::uint64_t offset, char line_end) const {
  constexpr std::size_t step = 1 << 20;
  Bytes before = part(0, offset);
  before.size_ += std::exchange(before.offset_, 0);
  std::uint64_t line = 1;
  for (std::uint64_t at = 0; at < before.size(); at += step)
    line += std::ranges::count(before.read(at, step), line_end);
  return line;
}

std::string Bytes::place(std::uint64_t offset, char line_end) const {
  return std::format("{}, line {}", name(), line_at(offset, line_end));
}

void Bytes::check_unchanged() const {
  const Version now = version_of(file_->descriptor, name());
  if (file_->has_lost_pages || (now.modified != file_->modified && now.size <= file_->size)) throw changed(name());
}

}  // namespace sleuth::read
