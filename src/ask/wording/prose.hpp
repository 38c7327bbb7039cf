// A reply's prose with its references filled in; or nothing, if it says what no query computed.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ask/inquiry.hpp"
#include "ask/wording/figures.hpp"
#include "reply/references.hpp"

namespace sleuth::ask {

/// The figures in the user's own words, and the names of what the query reads.
[[nodiscard]] Grounds given_by_user(const Inquiry& inquiry, const engine::Outline& outline);

/// The planner's prose is only filled in. The arguments must outlive this.
class Prose {
 public:
  Prose(const Inquiry& inquiry, const std::vector<Worked>& steps, std::size_t answer_step, bool saw_results);

  /// A sentence or a finding. It may state the user's figures, those that the queries filter on, and the data's dates.
  /// Only a model that saw the results may repeat their figures, name their rows or give a verdict.
  [[nodiscard]] std::optional<std::string> claim(const std::string& text) const;
  /// An explanation, an assumption or a label, which may also state the queries' other constants.
  [[nodiscard]] std::optional<std::string> method(const std::string& text) const;

 private:
  struct Cited {
    std::string text;
    std::string unit;
    bool is_quantity = false;
    bool may_be_percent = false;
  };

  [[nodiscard]] std::optional<Cited> cited(const reply::Reference& reference) const;
  [[nodiscard]] static bool is_altered(const Cited& cell, const std::string& before, const std::string& after);
  [[nodiscard]] std::optional<std::string> filled(const std::string& text, const Grounds& grounds, bool is_claim) const;
  [[nodiscard]] bool is_a_guess(const std::string& own_words, bool cites_a_label) const;

  const Inquiry& inquiry_;
  const std::vector<Worked>& steps_;
  std::size_t answer_step_;
  bool saw_results_;
  Grounds for_claims_;
  Grounds for_methods_;
};

}  // namespace sleuth::ask
