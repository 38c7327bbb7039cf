#include "infer/spellings.hpp"

#include <format>
#include <string>
#include <string_view>
#include <unordered_map>

#include "base/text.hpp"

namespace sleuth::infer {

std::optional<table::Note> note_spellings(const table::Column& column) {
  constexpr std::size_t longest_label = 60;
  std::unordered_map<std::string, std::string_view> spellings;
  for (const table::ValueCount& listed : column.stats.values) {
    if (listed.value.size() > longest_label) continue;
    std::string key = base::fold(listed.value);
    if (key.ends_with('.')) key.pop_back();
    if (key.size() < 2) continue;
    const auto [first, is_new] = spellings.try_emplace(std::move(key), listed.value);
    if (is_new) continue;
    return table::Note{std::format(R"({}: "{}" and "{}" are spelled nearly alike, but count as different values)",
                                   column.name, base::printable(first->second), base::printable(listed.value)),
                       column.name};
  }
  return std::nullopt;
}

}  // namespace sleuth::infer
