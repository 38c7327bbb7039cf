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

std::optional<Pieces> pieces(std::string_view prose) {
  const auto take_text = [&] {
    std::string text(prose.substr(0, prose.find('{')));
    prose.remove_prefix(text.size());
    return text;
  };
  Pieces found{.opening = take_text()};
  while (!prose.empty()) {
    const auto close = prose.find('}');
    const auto cell =
        close == std::string_view::npos ? std::nullopt : reference(base::trim(prose.substr(1, close - 1)));
    if (!cell) return std::nullopt;
    prose.remove_prefix(close + 1);
    found.rest.emplace_back(*cell, take_text());
  }
  return found;
}

}  // namespace sleuth::reply
