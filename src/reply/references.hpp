// The references to result cells that a reply's prose holds; `Reply` shows their forms.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace sleuth::reply {

struct Reference {
  std::optional<std::size_t> step;  // From 0; none for the step that answers.
  std::string column;
  std::optional<std::size_t> row = 0;  // From 0; none for the last.
};

struct Pieces {
  std::string opening;
  std::vector<std::pair<Reference, std::string>> rest;  // Each with the text that follows it.
};

/// `prose` as text and references, in order; nothing if a reference is malformed.
[[nodiscard]] std::optional<Pieces> pieces(std::string_view prose);

}  // namespace sleuth::reply
