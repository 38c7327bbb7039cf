#include "read/input/open.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <format>
#include <optional>
#include <utility>

#include "base/error.hpp"
#include "read/limits.hpp"

namespace sleuth::read {
namespace {

namespace fs = std::filesystem;

Bytes copy_of_stream(int stream, const std::string& name, const Watch& watch) {
  constexpr int poll_milliseconds = 100;
  constexpr std::size_t step = 1 << 20;
  std::optional<table::ScratchFile> copy;
  std::string buffer(step, '\0');
  std::size_t held = 0;
  for (bool has_ended = false; !has_ended;) {
    base::throw_if_cancelled(watch.stop);
    if (pollfd ready{.fd = stream, .events = POLLIN}; ::poll(&ready, 1, poll_milliseconds) <= 0) continue;
    const ssize_t size = ::read(stream, buffer.data() + held, step - held);
    if (size < 0 && (errno == EINTR || errno == EAGAIN)) continue;
    if (size < 0) throw base::system_error("cannot read " + name);
    held += static_cast<std::size_t>(size);
    has_ended = size == 0;
    if (held < step && !has_ended) continue;
    if (!copy) copy.emplace(has_ended ? held : limits::most_bytes);
    copy->append({buffer.data(), std::exchange(held, 0)});
    if (copy->size() > limits::most_bytes) throw base::Error(name + " has no end in sight", "save it as a file first");
  }
  return {*copy, name};
}

}  // namespace

Bytes open_file(const FileName& file, const Watch& watch) {
  if (file.shown == "-") {
    if (::isatty(STDIN_FILENO) != 0)
      throw base::Error("standard input is a terminal", "pipe the data in, or name a file");
    return copy_of_stream(STDIN_FILENO, "standard input", watch);
  }
  const fs::path path = file.canonical.empty() ? fs::path(file.shown) : file.canonical;
  base::Fd opened(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY));
  struct stat status{};
  const bool is_open = opened && ::fstat(opened.get(), &status) == 0;
  if (watch.may_read) {
    // The path may have come to lead elsewhere since it was listed; only the open file can say where it is.
    std::error_code error;
    const fs::path actual = fs::read_symlink(std::format("/proc/self/fd/{}", opened.get()), error);
    if (!is_open || error || !S_ISREG(status.st_mode) || !watch.may_read(actual)) throw out_of_reach(file.shown);
  }
  if (!is_open) throw base::system_error("cannot read " + file.shown, "check the file's permissions");
  if (S_ISREG(status.st_mode)) return {std::move(opened), file.shown};
  if (S_ISFIFO(status.st_mode)) return copy_of_stream(opened.get(), file.shown, watch);
  throw base::Error(file.shown + " is a device, not a data file", "name a CSV, Excel, JSON or Parquet file");
}

}  // namespace sleuth::read
