#include "table/excerpts.hpp"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <string_view>

#include "base/error.hpp"
#include "table/hash.hpp"

namespace sleuth::table {
namespace {

/// Makes `value` of the text that starts where it does and ends by `end`.
void make_quotes_single(std::span<char> value, const char* end, char quote) {
  std::string_view rest(value.data(), end);
  while (!value.empty() && !rest.empty()) {
    const std::string_view left = rest.substr(0, value.size());
    const std::size_t run = std::min(left.find(quote), left.size() - 1) + 1;
    std::memmove(value.data(), rest.data(), run);
    value = value.subspan(run);
    rest.remove_prefix(run < rest.size() && rest[run] == quote ? run + 1 : run);
  }
}

}  // namespace

std::shared_ptr<const char[]> read_passage(int source, std::int64_t offset, const format::Excerpts& all,
                                           std::span<const format::Excerpt> excerpts) {
  const auto passage = std::make_shared_for_overwrite<char[]>(all.size + text_padding);
  char* const text = passage.get();
  const ssize_t size = TEMP_FAILURE_RETRY(::pread(source, text, all.size, offset));
  if (size < 0) throw base::system_error("cannot read a table's file");
  std::fill(text + size, text + all.size + text_padding, '\0');

  std::uint64_t checksum = 0;
  for (const format::Excerpt& excerpt : excerpts) {
    const std::span<char> value(text + excerpt.start, excerpt.size);
    if (excerpt.doubles_quotes != 0) make_quotes_single(value, text + all.size, all.quote);
    checksum = format::with_hash(checksum, hash_of(std::string_view(value)));
  }
  if (checksum != all.checksum)
    throw base::Error("a table's file has been rewritten since it was read", "open it again");
  return passage;
}

}  // namespace sleuth::table
