#include "base/text.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <format>
#include <memory>
#include <numeric>
#include <ranges>

namespace sleuth::base {
namespace {

utf8proc_category_t category_of(char32_t point) { return utf8proc_category(static_cast<utf8proc_int32_t>(point)); }

std::size_t width_of(char32_t point) {
  return static_cast<std::size_t>(utf8proc_charwidth(static_cast<utf8proc_int32_t>(point)));
}

bool is_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](char c) { return static_cast<unsigned char>(c) < 0x80; });
}

std::string normalised(std::string_view text, int options) {
  const std::string valid = utf8(code_points(text));
  utf8proc_uint8_t* mapped = nullptr;
  const auto size = utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(valid.data()), std::ssize(valid), &mapped,
                                 static_cast<utf8proc_option_t>(options | UTF8PROC_COMPOSE));
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner(mapped, std::free);
  return size < 0 ? valid : std::string(reinterpret_cast<const char*>(mapped), static_cast<std::size_t>(size));
}

bool reorders_text(char32_t point) {
  return (point >= 0x202A && point <= 0x202E) || (point >= 0x2066 && point <= 0x2069);
}

}  // namespace

std::string_view trim(std::string_view text) {
  constexpr std::string_view spaces = " \t\r\n";
  const auto first = text.find_first_not_of(spaces);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(spaces) - first + 1);
}

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> parts;
  for (const auto part : std::views::split(text, separator)) parts.emplace_back(part.begin(), part.end());
  return parts;
}

std::string join(std::span<const std::string> parts, std::string_view separator) {
  std::string joined;
  for (const std::string& part : parts) {
    if (&part != parts.data()) joined += separator;
    joined += part;
  }
  return joined;
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
  std::string replaced;
  for (auto at = text.find(from); !from.empty() && at != std::string_view::npos; at = text.find(from)) {
    replaced.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return replaced.append(text);
}

std::u32string code_points(std::string_view text) {
  std::u32string points;
  while (!text.empty()) {
    utf8proc_int32_t point = 0;
    const auto size =
        utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &point);
    points += size > 0 ? static_cast<char32_t>(point) : U'\uFFFD';
    text.remove_prefix(size > 0 ? static_cast<std::size_t>(size) : 1);
  }
  return points;
}

std::string utf8(std::u32string_view points) {
  std::string text;
  for (const char32_t point : points) {
    std::array<utf8proc_uint8_t, 4> bytes{};
    const auto size = utf8proc_encode_char(static_cast<utf8proc_int32_t>(point), bytes.data());
    text.append(bytes.begin(), bytes.begin() + size);
  }
  return text;
}

std::string lower(std::string_view text) {
  std::u32string points = code_points(text);
  for (char32_t& point : points) point = static_cast<char32_t>(utf8proc_tolower(static_cast<utf8proc_int32_t>(point)));
  return utf8(points);
}

std::string fold(std::string_view text) {
  if (is_ascii(text)) return lower(trim(text));
  return std::string(trim(normalised(text, UTF8PROC_CASEFOLD | UTF8PROC_STRIPMARK | UTF8PROC_COMPAT)));
}

std::string snake_case(std::string_view text) {
  std::u32string name;
  for (const char32_t point : code_points(lower(normalised(text, 0)))) {
    const auto category = category_of(point);
    if (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_NO) {  // Letters, marks and numbers.
      name += point;
    } else if (!name.empty() && name.back() != U'_') {
      name += U'_';
    }
  }
  if (name.ends_with(U'_')) name.pop_back();
  return utf8(name);
}

std::size_t edit_distance(std::string_view from, std::string_view to) {
  const std::u32string a = code_points(from);
  const std::u32string b = code_points(to);
  std::vector<std::size_t> before_last(b.size() + 1);
  std::vector<std::size_t> last(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::ranges::iota(row, 0UZ);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    before_last.swap(last);
    last.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({last[j] + 1, row[j - 1] + 1, last[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      const bool swapped = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
      if (swapped) row[j] = std::min(row[j], before_last[j - 2] + 1);
    }
  }
  return row.back();
}

std::vector<std::string> nearest(std::string_view wanted, std::span<const std::string> candidates, std::size_t count) {
  constexpr std::size_t longest_compared = 200;
  const std::string target = fold(wanted.substr(0, longest_compared));
  std::vector<std::pair<std::size_t, const std::string*>> ranked;
  for (const std::string& candidate : candidates) {
    const std::string folded = fold(std::string_view(candidate).substr(0, longest_compared));
    const std::size_t distance = edit_distance(target, folded);
    const std::size_t allowed = std::max(target.size(), folded.size()) / 3;
    const bool overlaps =
        std::min(target.size(), folded.size()) >= 3 && (folded.contains(target) || target.contains(folded));
    if (distance <= allowed || overlaps) ranked.emplace_back(distance, &candidate);
  }
  std::ranges::sort(ranked);
  std::vector<std::string> best;
  for (const auto& entry : ranked | std::views::take(count)) best.push_back(*entry.second);
  return best;
}

std::size_t display_width(std::string_view text) {
  return std::ranges::fold_left(code_points(text) | std::views::transform(width_of), 0UZ, std::plus{});
}

std::string clip(std::string_view text, std::size_t width) {
  // Characters of no width would otherwise let a clipped text grow without bound.
  const std::size_t most_bytes = 8 * width;
  if (text.size() <= most_bytes && display_width(text) <= width) return std::string(text);
  std::u32string kept;
  std::size_t used = 0;
  for (const char32_t point : code_points(text.substr(0, most_bytes))) {
    used += width_of(point);
    if (used >= width) break;
    kept += point;
  }
  return utf8(kept) + "…";
}

std::string printable(std::string_view text) {
  std::string shown;
  for (const char32_t point : code_points(text)) {
    if (point == U'\n') {
      shown += "\\n";
    } else if (point == U'\t') {
      shown += "\\t";
    } else if (point == U'\r') {
      shown += "\\r";
    } else if (category_of(point) == UTF8PROC_CATEGORY_CC) {
      shown += std::format("\\x{:02x}", static_cast<unsigned>(point));
    } else if (reorders_text(point)) {
      shown += std::format("\\u{:04x}", static_cast<unsigned>(point));
    } else {
      shown += utf8({&point, 1});
    }
  }
  return shown;
}

std::string group_digits(std::string_view number) {
  std::string grouped(number);
  const std::size_t first = number.starts_with('-') ? 1 : 0;
  auto end = std::min(number.find_first_not_of("0123456789", first), number.size());
  for (; end > first + 3; end -= 3) grouped.insert(end - 3, ",");
  return grouped;
}

std::string counted(std::uint64_t count, std::string_view noun) {
  return std::format("{} {}{}", group_digits(std::to_string(count)), noun, count == 1 ? "" : "s");
}

}  // namespace sleuth::base
