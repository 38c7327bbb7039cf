#include "read/input/zip.hpp"

#include <algorithm>
#include <cstring>
#include <format>
#include <utility>

#include "base/error.hpp"
#include "infer/words.hpp"
#include "read/limits.hpp"

namespace sleuth::read {
namespace {

constexpr std::uint32_t see_zip64 = 0xFFFFFFFF;
constexpr std::size_t largest_directory = 16 << 20;

/// Little-endian; zero beyond the end.
template <class Number>
Number number_at(std::string_view bytes, std::size_t offset) {
  Number number = 0;
  if (offset + sizeof number <= bytes.size()) std::memcpy(&number, bytes.data() + offset, sizeof number);
  return number;
}

base::Error damaged(const Bytes& file, std::string_view what) {
  return base::Error(std::format("{} is damaged or cut off: {}", file.name(), what), "get or save the file again");
}

void read_zip64_fields(std::string_view extras, Zip::Entry& entry) {
  while (extras.size() >= 4 && number_at<std::uint16_t>(extras, 0) != 1) {
    extras.remove_prefix(std::min<std::size_t>(extras.size(), 4 + number_at<std::uint16_t>(extras, 2)));
  }
  std::size_t at = 4;
  for (std::uint64_t* field : {&entry.size, &entry.packed_size, &entry.offset}) {
    if (*field == see_zip64) *field = number_at<std::uint64_t>(extras, std::exchange(at, at + 8));
  }
}

}  // namespace

Bytes Zip::directory() const {
  constexpr std::size_t longest_ending = 66 << 10;
  const std::string tail =
      file_.read(file_.size() - std::min<std::uint64_t>(file_.size(), longest_ending), longest_ending);
  const std::size_t end = tail.rfind("PK\5\6");
  if (end == std::string::npos)
    throw damaged(file_, std::format("it stops at byte {} without its list of contents", file_.size()));
  if (end >= 20 && tail.substr(end - 20, 4) == "PK\6\7") {
    const std::string record = file_.read(number_at<std::uint64_t>(tail, end - 12), 56);
    return file_.part(number_at<std::uint64_t>(record, 48), number_at<std::uint64_t>(record, 40));
  }
  return file_.part(number_at<std::uint32_t>(tail, end + 16), number_at<std::uint32_t>(tail, end + 12));
}

Zip::Zip(Bytes file) : file_(std::move(file)) {
  constexpr std::size_t fixed_size = 46;
  const std::string bytes = directory().read(0, largest_directory);
  std::uint64_t total = 0;
  for (std::string_view rest = bytes; !rest.empty() || entries_.empty();) {
    const std::size_t name_size = number_at<std::uint16_t>(rest, 28);
    const std::size_t extras_size = number_at<std::uint16_t>(rest, 30);
    const std::size_t size = fixed_size + name_size + extras_size + number_at<std::uint16_t>(rest, 32);
    if (!rest.starts_with("PK\1\2") || size > rest.size()) throw damaged(file_, "its list of contents is not valid");
    Entry& entry = entries_.emplace_back(Entry{.name = std::string(rest.substr(fixed_size, name_size)),
                                               .offset = number_at<std::uint32_t>(rest, 42),
                                               .packed_size = number_at<std::uint32_t>(rest, 20),
                                               .size = number_at<std::uint32_t>(rest, 24),
                                               .checksum = number_at<std::uint32_t>(rest, 16),
                                               .method = number_at<std::uint16_t>(rest, 10),
                                               .is_encrypted = (number_at<std::uint16_t>(rest, 8) & 1) != 0});
    read_zip64_fields(rest.substr(fixed_size + name_size, extras_size), entry);
    for (char& c : entry.name) c = c == '\\' ? '/' : infer::is_letter(c) ? static_cast<char>(c | 0x20) : c;
    total += std::min(entry.size, limits::most_bytes + 1);
    rest.remove_prefix(size);
  }
  limits::check_inflation(file_.name(), file_.size(), total);
}

const Zip::Entry* Zip::find(std::string_view name) const {
  const auto found =
      std::ranges::find_if(entries_, [&](const Entry& entry) { return infer::is_word(name, entry.name); });
  return found == entries_.end() ? nullptr : &*found;
}

std::unique_ptr<Inflater> Zip::open(const Entry& entry) const {
  constexpr std::size_t fixed_size = 30;
  constexpr std::uint16_t deflated = 8;
  if (entry.is_encrypted) throw base::Error(file_.name() + " has a password", "save it without one");
  if (entry.method != 0 && entry.method != deflated)
    throw base::Error(file_.name() + " is compressed in a way that sleuth does not read",
                      "unpack it, or save it again");
  const std::string header = file_.read(entry.offset, fixed_size);
  if (!header.starts_with("PK\3\4")) throw damaged(file_, std::format("nothing starts at byte {}", entry.offset));
  const std::uint64_t start =
      entry.offset + fixed_size + number_at<std::uint16_t>(header, 26) + number_at<std::uint16_t>(header, 28);
  auto stream = Inflater::open(file_.part(start, entry.packed_size),
                               entry.method == deflated ? Compression::deflate : Compression::none);
  stream->expect({entry.name, entry.size, entry.checksum});
  return stream;
}

}  // namespace sleuth::read
