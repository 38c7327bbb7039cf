#include "table/scratch_file.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <string>

#include "base/environment.hpp"
#include "base/error.hpp"

namespace sleuth::table {
namespace {

constexpr std::uint64_t most_kept_in_memory = 16 << 20;

CannotWrite cannot_write() {
  return CannotWrite(base::system_error("cannot write to " + base::temp_folder().string(),
                                        "set TMPDIR to a writable folder with room for a copy of the data"));
}

base::Fd nameless_file(std::uint64_t expected_size, const std::filesystem::path& folder) {
  if (!folder.empty()) return base::Fd(::open(folder.c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, 0600));
  if (expected_size <= most_kept_in_memory) return base::Fd(::memfd_create("sleuth", MFD_CLOEXEC));
  std::string pattern = base::temp_folder() / "sleuth-XXXXXX";
  base::Fd file(::mkostemp(pattern.data(), O_CLOEXEC));
  if (file) ::unlink(pattern.c_str());
  return file;
}

}  // namespace

ScratchFile::ScratchFile(std::uint64_t expected_size, const std::filesystem::path& folder)
    : file_(nameless_file(expected_size, folder)) {
  if (!file_) throw cannot_write();
}

std::uint64_t ScratchFile::append(std::string_view bytes) {
  const std::uint64_t start = size_.fetch_add(bytes.size());
  for (std::size_t done = 0; done < bytes.size();) {
    const ssize_t size = TEMP_FAILURE_RETRY(
        ::pwrite(file_.get(), bytes.data() + done, bytes.size() - done, static_cast<off_t>(start + done)));
    if (size < 0) throw cannot_write();
    done += static_cast<std::size_t>(size);
  }
  return start;
}

}  // namespace sleuth::table
