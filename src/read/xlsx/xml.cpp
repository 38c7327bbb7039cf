#include "read/xlsx/xml.hpp"

#include <simdutf.h>

#include <algorithm>
#include <charconv>
#include <optional>

#include "base/error.hpp"
#include "base/text.hpp"
#include "read/limits.hpp"

namespace sleuth::read::xlsx {
namespace {

constexpr std::size_t npos = std::string_view::npos;
constexpr std::string_view cdata_start = "<![CDATA[";

constexpr auto ends_name = [] {
  std::array<bool, 256> marks{};
  for (const unsigned char c : std::string_view(" \t\r\n=/>:")) marks[c] = true;
  return marks;
}();

/// The name that starts at `at`, without its prefix. `at` moves past it.
std::string_view take_name(const char*& at, const char* end) {
  for (const char* start = at;; start = ++at) {
    while (at < end && !ends_name[static_cast<unsigned char>(*at)]) ++at;
    if (at == end || *at != ':') return {start, at};
  }
}

std::optional<char32_t> code_point(std::string_view digits, int radix) {
  std::uint32_t point = 0;
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), point, radix);
  if (error != std::errc() || end != digits.end()) return std::nullopt;
  return point > 0x10FFFF || (point >= 0xD800 && point <= 0xDFFF) ? U'\uFFFD' : static_cast<char32_t>(point);
}

/// The character that `text` starts with an escape for, and the escape's size.
std::pair<std::optional<char32_t>, std::size_t> leading_escape(std::string_view text) {
  if (text.starts_with("\r\n")) return {U'\n', 2};
  if (text.starts_with("_x") && text.size() >= 7 && text[6] == '_') return {code_point(text.substr(2, 4), 16), 7};
  const std::size_t end = text.starts_with('&') ? text.substr(0, 12).find(';') : npos;
  if (end == npos) return {};
  const std::string_view name = text.substr(1, end - 1);
  if (name.starts_with("#x")) return {code_point(name.substr(2), 16), end + 1};
  if (name.starts_with('#')) return {code_point(name.substr(1), 10), end + 1};
  for (const auto& [entity, character] :
       {std::pair{"amp", U'&'}, {"lt", U'<'}, {"gt", U'>'}, {"quot", U'"'}, {"apos", U'\''}}) {
    if (name == entity) return {character, end + 1};
  }
  return {};
}

bool may_start_escape(char c) { return c == '&' || c == '_' || c == '\r'; }

bool starts_tag(std::string_view text, std::string_view name) {
  const char* at = text.data() + 1;
  return text.starts_with('<') && take_name(at, text.data() + text.size()) == name && at < text.data() + text.size();
}

/// Before the last `element`; or, if none is open, before the last tag. Zero if the text must grow first.
std::size_t place_to_cut(std::string_view text, std::string_view element) {
  const std::size_t last_tag = text.rfind('<');
  for (std::size_t at = last_tag; at != npos; at = at == 0 ? npos : text.rfind('<', at - 1)) {
    if (starts_tag(text.substr(at), element)) return at;
    if (text.substr(at).starts_with("</") && text.substr(at, 24).contains("sheetData>")) break;
  }
  return last_tag == npos ? 0 : last_tag;
}

}  // namespace

void Xml::skip_past(std::string_view end) {
  const std::size_t found = rest_.find(end);
  rest_.remove_prefix(found == npos ? rest_.size() : found + end.size());
}

bool Xml::next() {
  for (;;) {
    if (!rest_.starts_with('<')) rest_.remove_prefix(std::min(rest_.find('<'), rest_.size()));
    if (rest_.size() < 3) return false;
    if (rest_[1] != '!' && rest_[1] != '?') return read_tag();
    skip_past(rest_.starts_with("<!--") ? "-->" : rest_.starts_with(cdata_start) ? "]]>" : ">");
  }
}

bool Xml::read_tag() {
  const char* end = rest_.data() + rest_.size();
  is_end_ = rest_[1] == '/';
  const char* at = rest_.data() + (is_end_ ? 2 : 1);
  name_ = take_name(at, end);
  attribute_count_ = 0;
  while (at < end && *at != '>') {
    if (ends_name[static_cast<unsigned char>(*at)]) {
      ++at;
      continue;
    }
    const std::string_view name = take_name(at, end);
    while (at < end && *at != '"' && *at != '\'') ++at;
    const char* start = at;
    if (at < end) ++at;
    while (at < end && *at != *start) ++at;
    if (at == end) break;
    if (attribute_count_ < attributes_.size()) attributes_[attribute_count_++] = {name, {start + 1, at}};
    ++at;
  }
  is_empty_ = at[-1] == '/';
  rest_ = {at + (at < end ? 1 : 0), end};
  return at < end;
}

std::string_view Xml::text(std::string& buffer) {
  if (is_empty_) return {};
  const std::string_view plain(rest_.begin(),
                               std::ranges::find_if(rest_, [](char c) { return c == '<' || may_start_escape(c); }));
  if (rest_.substr(plain.size()).starts_with("</")) {
    rest_.remove_prefix(plain.size());
    return plain;
  }
  for (buffer.clear();; skip_past("]]>")) {
    const std::string_view run = rest_.substr(0, rest_.find('<'));
    buffer += decoded(run);
    rest_.remove_prefix(run.size());
    if (!rest_.starts_with(cdata_start)) return buffer;
    buffer += rest_.substr(0, rest_.find("]]>")).substr(cdata_start.size());
  }
}

void Xml::append_string(std::string_view element, std::string& out) {
  std::string buffer;
  for (bool is_phonetic = false; !closes(element) && next();) {
    if (name_ == "rPh") is_phonetic = !closes("rPh");
    if (opens("t") && !is_phonetic) out += text(buffer);
  }
}

std::string decoded(std::string_view text) {
  std::string out;
  while (!text.empty()) {
    const auto [character, size] =
        may_start_escape(text[0]) ? leading_escape(text) : std::pair<std::optional<char32_t>, std::size_t>();
    character ? out += base::utf8({&*character, 1}) : out += text[0];
    text.remove_prefix(character ? size : 1);
  }
  return out;
}

void for_each_piece(Inflater& part, std::string_view element, std::size_t size, const std::string& place,
                    const std::function<void(std::string_view)>& use) {
  std::string buffer;
  std::size_t held = 0;
  for (bool has_ended = false; !has_ended;) {
    if (held > limits::row_bytes) throw limits::row_too_long(place);
    const std::size_t wanted = std::min<std::uint64_t>(std::max(size, 2 * held), held + part.expected_size() + 1);
    if (buffer.size() < wanted) buffer.resize(wanted);
    held += part.read(std::span(buffer).subspan(held, wanted - held));
    has_ended = held < wanted;
    const std::size_t cut = has_ended ? held : place_to_cut({buffer.data(), held}, element);
    if (!simdutf::validate_utf8(buffer.data(), cut))
      throw base::Error(place + " is not valid UTF-8", "open the workbook and save it again");
    if (cut == 0) continue;
    use({buffer.data(), cut});
    std::copy(buffer.data() + cut, buffer.data() + held, buffer.data());
    held -= cut;
  }
}

}  // namespace sleuth::read::xlsx
