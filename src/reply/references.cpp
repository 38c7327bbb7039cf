#include "reply/references.hpp"

#include <charconv>

#include "base/text.hpp"

namespace sleuth::reply {
namespace {

// "1" is position 0.
std::optional<std::size_t> position(std::string_view ordinal) {
  std::size_t number = 0;
  const auto [end, error] = std::from_chars(ordinal.data(), ordinal.data() + ordinal.size(), number);
  if (error != std::errc{} || end != ordinal.data() + ordinal.size() || number == 0) return std::nullopt;
  return number - 1;
}

std::optional<Reference> reference(std::string_view text) {
  Reference found;
  if (const auto dot = text.find('.'); text.starts_with('s') && dot != std::string_view::npos) {
    found.step = position(text.substr(1, dot - 1));
    if (found.step) text.remove_prefix(dot + 1);
  }
  if (const auto open = text.rfind('['); text.ends_with(']') && open != std::string_view::npos) {
    const std::string_view row = text.substr(open + 1, text.size() - open - 2);
    found.row = position(row);
    if (!found.row && row != "last") return std::nullopt;
    text = text.substr(0, open);
  }
  found.column = text;
  return found;
}

}  // namespace

std::optional<std::vector<Piece>> pieces(std::string_view prose) {
  std::vector<Piece> found;
  for (auto open = prose.find('{'); open != std::string_view::npos; open = prose.find('{')) {
    const auto close = prose.find('}', open);
    if (close == std::string_view::npos) return std::nullopt;
    const auto cell = reference(base::trim(prose.substr(open + 1, close - open - 1)));
    if (!cell) return std::nullopt;
    found.emplace_back(std::string(prose.substr(0, open)));
    found.emplace_back(*cell);
    prose.remove_prefix(close + 1);
  }
  found.emplace_back(std::string(prose));
  return found;
}

}  // namespace sleuth::reply
