#include "read/csv/aligned.hpp"

#include <algorithm>
#include <string>
#include <string_view>

#include "base/text.hpp"
#include "infer/shape.hpp"

namespace sleuth::read::csv {
namespace {

constexpr std::size_t largest_aligned_file = 16 << 20;

/// `text` with a tab for each run of spaces that is at least `gap`; empty if its lines then differ in width.
std::string with_tabs(std::string_view text, std::string_view gap) {
  std::string tabbed;
  std::size_t width = 0;
  bool has_value = false;
  for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
    end = std::min(text.find('\n', start), text.size());
    std::size_t cells = 0;
    for (std::string_view rest = base::trim(text.substr(start, end - start)); !rest.empty(); ++cells) {
      const std::string_view cell = rest.substr(0, rest.find(gap));
      has_value = has_value || infer::shape_of(cell) == infer::Shape::number;
      tabbed.append(cells > 0 ? "\t" : "").append(cell);
      rest = base::trim(rest.substr(cell.size()));
    }
    tabbed += '\n';
    if (width == 0) width = cells;
    if (cells == 1 || (cells != 0 && cells != width)) return {};
  }
  return has_value ? tabbed : "";
}

}  // namespace

std::optional<Bytes> aligned_with_tabs(const Bytes& text) {
  if (text.size() > largest_aligned_file) return std::nullopt;
  const std::string start = text.read(0, 1024);
  if (!base::trim(start).contains("  ") || start.contains('\t')) return std::nullopt;
  const std::string all = text.read(0, largest_aligned_file);
  for (const std::string_view gap : {"  ", " "}) {
    const std::string tabbed = with_tabs(all, gap);
    if (tabbed.empty()) continue;
    table::ScratchFile copy(tabbed.size());
    copy.append(tabbed);
    return Bytes(copy, text.name());
  }
  return std::nullopt;
}

}  // namespace sleuth::read::csv
