#include "serve/files.hpp"

#include <fcntl.h>

#include <atomic>
#include <format>

#include "base/error.hpp"
#include "base/text.hpp"

namespace sleuth::serve {
namespace {

namespace fs = std::filesystem;

/// The table is named after the copy, so the words are kept; whatever means something to a path or a glob is not.
std::string harmless(const std::string& name) {
  constexpr std::size_t most_bytes = 200;
  std::u32string letters = base::code_points(name.substr(name.find_last_of("/\\") + 1).substr(0, 8 * most_bytes));
  for (char32_t& letter : letters) {
    if (letter < U' ' || std::u32string_view(U"*?[]{}").contains(letter)) letter = U'_';
  }
  // The middle goes, so that the extension stays.
  while (base::utf8(letters).size() > most_bytes) letters.erase(letters.size() / 2, 1);
  letters.erase(0, letters.find_first_not_of(U'.'));
  return letters.empty() ? "upload" : base::utf8(letters);
}

void remove_folder(const fs::path& folder) {
  std::error_code already_gone;
  fs::remove_all(folder, already_gone);
}

}  // namespace

void require_upload_fits(const std::string& name, std::uint64_t bytes) {
  if (bytes <= most_upload_bytes) return;
  throw base::Error(
      std::format("{} is over the limit of {} GB for a dropped file", name, most_upload_bytes / 1'000'000'000),
      "name it on the command line instead, which has no limit: sleuth serve FILE");
}

SharedFile Uploads::store(File::Origin origin, const std::string& name,
                          const std::function<void(const Sink&)>& read) const {
  static std::atomic<unsigned> copies;
  const fs::path folder = folder_.path() / std::to_string(++copies);
  fs::create_directory(folder);
  const SharedFile file(new File{origin, name, folder / harmless(name)}, [folder](const File* unused) {
    remove_folder(folder);
    delete unused;
  });
  const base::Fd copy(::open(file->input.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600));
  if (!copy) throw base::system_error("cannot keep " + name);
  std::uint64_t size = 0;
  read([&](std::string_view bytes) {
    require_upload_fits(name, size += bytes.size());
    base::write_all(copy.get(), bytes, name);
  });
  return file;
}

std::string Uploads::without_folders(std::string text) const {
  const std::string prefix = folder_.path().string() + "/";
  for (std::size_t at = text.find(prefix); at != std::string::npos; at = text.find(prefix, at)) {
    const std::size_t name = text.find('/', at + prefix.size());
    text.erase(at, name == std::string::npos ? prefix.size() : name + 1 - at);
  }
  return text;
}

void Uploads::close() const { remove_folder(folder_.path()); }

}  // namespace sleuth::serve
