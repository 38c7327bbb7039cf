#include "read/input/encoding.hpp"

#include <simdutf.h>

#include <algorithm>
#include <array>
#include <format>

#include "base/text.hpp"
#include "read/input/charset.hpp"

namespace sleuth::read {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t step = 256 << 10;
constexpr std::string_view utf8_mark = "\uFEFF";

bool is_utf8(std::string_view text) { return simdutf::validate_utf8(text.data(), text.size()); }

/// From a byte-order mark, or from the zeros that every other byte of UTF-16 mostly is. Empty if it is not wide.
std::string wide_encoding(std::string_view start) {
  if (start.starts_with("\xFF\xFE\0\0"sv)) return "UTF-32LE";
  if (start.starts_with("\0\0\xFE\xFF"sv)) return "UTF-32BE";
  if (start.starts_with("\xFF\xFE")) return "UTF-16LE";
  if (start.starts_with("\xFE\xFF")) return "UTF-16BE";
  if (!start.contains('\0')) return {};
  std::array<std::size_t, 2> zeros{};
  for (std::size_t i = 0; i < start.size(); ++i) zeros[i % 2] += start[i] == '\0' ? 1 : 0;
  if (8 * std::max(zeros[0], zeros[1]) < start.size() ||
      8 * std::min(zeros[0], zeros[1]) > std::max(zeros[0], zeros[1]))
    return {};
  return zeros[1] > zeros[0] ? "UTF-16LE" : "UTF-16BE";
}

void require_text(std::string_view start, const Bytes& file) {
  start = start.substr(0, start.find_last_not_of('\0') + 1);
  const auto is_binary = [](char c) { return c == '\0' || (c > '\x01' && c < '\a') || (c > '\r' && c < '\x1A'); };
  const auto count = static_cast<std::size_t>(std::ranges::count_if(start, is_binary));
  if ((count < 2 || count * 50 < start.size()) && (!start.empty() || file.size() <= 3)) return;
  throw base::Error(file.name() + " is not text, nor in a format that sleuth reads",
                    "give a CSV, Excel (.xlsx), JSON or Parquet file");
}

/// The next bytes from `offset`, ending with a line if there is one, so that no character is cut in two.
std::string lines_from(const Bytes& file, std::uint64_t offset, std::size_t most) {
  std::string piece = file.read(offset, most);
  if (offset + piece.size() == file.size()) return piece;
  const std::size_t line_end = piece.find_last_of("\r\n");
  piece.resize(line_end != std::string::npos ? line_end + 1 : simdutf::trim_partial_utf8(piece.data(), piece.size()));
  return piece;
}

struct Survey {
  std::string foreign_lines;  // Some of those that are not UTF-8.
  bool has_utf8_lines = false;
};

Survey survey(const Bytes& file, const std::stop_token& stop) {
  constexpr std::size_t enough = 32 << 10;
  Survey found;
  for (std::uint64_t offset = 0; offset < file.size() && found.foreign_lines.size() < enough;) {
    base::throw_if_cancelled(stop);
    const std::string piece = lines_from(file, offset, step);
    offset += piece.size();
    if (is_utf8(piece)) {
      found.has_utf8_lines |= !simdutf::validate_ascii(piece.data(), piece.size());
      continue;
    }
    for (const std::string& line : base::split(piece, piece.contains('\n') ? '\n' : '\r')) {
      if (!is_utf8(line) && found.foreign_lines.size() < enough) found.foreign_lines.append(line).append("\n");
      found.has_utf8_lines |= is_utf8(line) && !simdutf::validate_ascii(line.data(), line.size());
    }
  }
  return found;
}

Bytes converted(const Bytes& file, const std::string& encoding, const std::stop_token& stop) {
  Converter converter(encoding);
  table::ScratchFile copy(file.size());
  std::string text;
  for (std::uint64_t offset = 0; offset < file.size(); text.clear()) {
    base::throw_if_cancelled(stop);
    const std::string piece = file.read(offset, step);
    std::string_view rest = piece;
    const bool is_valid = converter.convert(rest, text);
    copy.append(text);
    offset += piece.size() - rest.size();
    if (is_valid && rest.size() < piece.size()) continue;
    const std::string place = Bytes(copy, file.name()).place(~0ULL);
    throw is_valid
        ? base::Error(place + ": the file ends within a character", "it seems to be cut off; get or save it again")
        : base::Error(std::format("{}: the text is not valid {}", place, encoding),
                      "name the file's encoding with --encoding");
  }
  return {copy, file.name()};
}

/// Keeps what is UTF-8 and reads each other byte as `encoding`: what results when files are joined or appended to.
Bytes mended(const Bytes& file, const std::string& encoding, const std::stop_token& stop) {
  Converter converter(encoding);
  table::ScratchFile copy(file.size());
  std::string text;
  for (std::uint64_t offset = 0; offset < file.size(); text.clear()) {
    base::throw_if_cancelled(stop);
    const std::string piece = lines_from(file, offset, step);
    offset += piece.size();
    for (std::string_view rest = piece; !rest.empty();) {
      const std::size_t valid = simdutf::validate_utf8_with_errors(rest.data(), rest.size()).count;
      text += rest.substr(0, valid);
      std::string_view byte = rest.substr(valid, 1);
      rest.remove_prefix(valid + byte.size());
      if (!converter.convert(byte, text)) text += "\uFFFD";
    }
    copy.append(text);
  }
  return {copy, file.name()};
}

Decoded decode_narrow(const Bytes& file, bool is_marked_utf8, const std::stop_token& stop) {
  const Survey found = survey(file, stop);
  if (found.foreign_lines.empty()) return {file};
  const std::string encoding = is_marked_utf8 ? "WINDOWS-1252" : guess_encoding(found.foreign_lines);
  if (is_marked_utf8 || (found.has_utf8_lines && encoding == "WINDOWS-1252")) {
    return {mended(file, encoding, stop),
            "some bytes are not UTF-8, and were read as windows-1252 (--encoding names one encoding for all)"};
  }
  return {converted(file, encoding, stop),
          std::format("the text is not UTF-8, and was read as {} (--encoding names another)", base::lower(encoding))};
}

Bytes without_mark(const Bytes& text) {
  return text.read(0, utf8_mark.size()) == utf8_mark ? text.part(utf8_mark.size()) : text;
}

}  // namespace

void require_utf8(std::string_view text, const Bytes& file) {
  if (!is_utf8(text)) throw NotUtf8(file.name());
}

Decoded decode(const Bytes& file, const std::string& encoding, Look look, const std::stop_token& stop) {
  constexpr std::size_t glance = 4096;
  const std::string start = file.read(0, glance);
  if (const std::string known = encoding.empty() ? wide_encoding(start) : encoding; !known.empty()) {
    const Bytes text = without_mark(converted(file, known, stop));
    require_text(text.read(0, glance), text);
    return {text};
  }
  require_text(start, file);
  const Bytes text = without_mark(file);
  if (look == Look::at_start && is_utf8({start.data(), simdutf::trim_partial_utf8(start.data(), start.size())}))
    return {text};
  return decode_narrow(text, text.size() < file.size(), stop);
}

}  // namespace sleuth::read
