// A filter on a value that the table spells differently, or does not have.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ask/inquiry.hpp"

namespace sleuth::ask {

struct LiteralCheck {
  struct Miss {
    std::string text;
    bool is_alternative = false;
  };

  std::vector<engine::Edit> edits;  // For case, accents and slips.
  std::vector<std::string> notes;
  std::vector<Miss> misses;        // Values that a filter asks for and no row has.
  std::optional<Problem> problem;  // If the model, not the user, is the likely source of a miss.

  /// What to say in place of the answer's sentence, if the misses leave `result` without meaning.
  [[nodiscard]] std::string instead_of(const engine::Result& result) const;
};

[[nodiscard]] LiteralCheck check_literals(const Inquiry& inquiry, const engine::Outline& outline);

/// Whether `result` has no rows, or one whose numbers are all zero or missing.
[[nodiscard]] bool is_nothing(const engine::Result& result);

}  // namespace sleuth::ask
