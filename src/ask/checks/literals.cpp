#include "ask/checks/literals.hpp"

#include <algorithm>
#include <format>

#include "ask/prompt/card.hpp"
#include "ask/prompt/sharing.hpp"
#include "base/text.hpp"
#include "card/values.hpp"
#include "engine/sql.hpp"

namespace sleuth::ask {
namespace {

using engine::Condition;

constexpr std::size_t most_checked = 40;
constexpr std::string_view any_spelling = " COLLATE NOCASE.NOACCENT";

Words quoted(const Words& values) {
  Words all;
  for (const std::string& value : values) all.push_back(in_quotes(value));
  return all;
}

class Checker {
 public:
  Checker(const Inquiry& inquiry, const Condition& condition, LiteralCheck& check)
      : inquiry_(inquiry),
        condition_(condition),
        column_(column_at(inquiry.dataset, condition.column)),
        check_(check) {}

  void run() {
    if (matches(engine::literal(condition_.constant))) return note_how_it_was_read();
    const bool may_edit = condition_.span && inquiry_.author != Author::user;
    if (condition_.test != "=") {
      if (inquiry_.dataset.dialect().is_trino) return miss_by_case();
      const std::string loose = engine::literal(condition_.constant) + std::string(any_spelling);
      if (may_edit && matches(loose)) return correct(loose, "without regard to case and accents");
      return miss({}, {});
    }
    const auto found = card::find_values(inquiry_.dataset, {condition_.constant}, inquiry_.stop);
    Words spellings;
    for (const card::ValueMatch& match : found) {
      if (match.column == condition_.column) spellings.push_back(match.value);
    }
    const Words nearest = spellings.empty() ? card::nearest_values(inquiry_.dataset, condition_.column,
                                                                   condition_.constant, 3, inquiry_.stop)
                                            : spellings;
    if (found.empty()) spellings = slips_among(nearest);
    // ANY stands only on the right.
    if (may_edit && !spellings.empty() && (spellings.size() == 1 || !condition_.is_on_left))
      return correct(replacement(spellings), "as " + listed(quoted(spellings)));
    miss(nearest, spellings.empty() && !found.empty() ? std::optional(found[0].column) : std::nullopt);
  }

 private:
  [[nodiscard]] std::string applied_to(const std::string& operand) const {
    return condition_.function.empty() ? operand : std::format("{}({})", condition_.function, operand);
  }

  [[nodiscard]] bool matches(const std::string& operand) const {
    // A value that is not listed may yet be on a cluster, beyond the sample or since it was taken.
    const bool is_listed = std::ranges::contains(column_.stats.values, condition_.constant, &table::ValueCount::value);
    return (condition_.test == "=" && condition_.function.empty() && is_listed) ||
           some_row_has(
               std::format("{} {} {}", applied_to(engine::identifier(column_.name)), condition_.test, operand));
  }

  [[nodiscard]] bool some_row_has(const std::string& test) const {
    const std::string sql =
        std::format("SELECT 1 FROM {} WHERE {} LIMIT 1",
                    engine::identifier(inquiry_.dataset.tables()[condition_.column.table].name), test);
    return inquiry_.run(sql, 1).total > 0;
  }

  // Only one value may be a slip away, in however many spellings.
  [[nodiscard]] Words slips_among(Words values) const {
    std::erase_if(
        values, [&](const std::string& value) { return !is_slip(base::fold(condition_.constant), base::fold(value)); });
    const bool agree = std::ranges::all_of(
        values, [&](const std::string& value) { return base::fold(value) == base::fold(values[0]); });
    return agree ? values : Words{};
  }

  [[nodiscard]] std::string replacement(const Words& spellings) const {
    Words operands;
    for (const std::string& spelling : spellings) operands.push_back(applied_to(engine::literal(spelling)));
    if (operands.size() == 1 || condition_.in_list) return base::join(operands, ", ");
    return std::format("{} (VALUES ({}))", condition_.says_not_equal ? "ALL" : "ANY", base::join(operands, "), ("));
  }

  // Trino has no collation to mend a pattern with.
  void miss_by_case() {
    miss({}, {});
    const engine::Dialect dialect = inquiry_.dataset.dialect();
    const std::string loose = dialect(engine::phrase::like_in_any_case, engine::identifier(column_.name),
                                      engine::literal(condition_.constant));
    if (!inquiry_.by_model() || inquiry_.share == Share::schema || !some_row_has(loose)) return;
    check_.problem = {check_.notes.back(), "LIKE minds case. Write " + loose + ".", loose};
  }

  void correct(const std::string& text, const std::string& how) {
    check_.edits.push_back({*condition_.span, text});
    check_.notes.push_back(std::format("No {} is spelled {}, so it was read {}.", spaced(column_.name),
                                       in_quotes(condition_.constant), how));
  }

  void miss(const Words& nearest, std::optional<card::ColumnId> elsewhere) {
    std::string text = std::format("No row has {} {}{}.", spaced(column_.name), condition_.test == "=" ? "" : "like ",
                                   in_quotes(condition_.constant));
    Words offered = nearest;
    constexpr std::size_t few = 8;
    const bool lists_all = offered.empty() && !column_.stats.from_sample && !column_.stats.values.empty() &&
                           column_.stats.values.size() <= few;
    for (std::size_t i = 0; lists_all && i < column_.stats.values.size(); ++i)
      offered.push_back(column_.stats.values[i].value);
    if (!offered.empty()) {
      text += std::format(" {} {} {}.", lists_all ? "Its" : "The nearest",
                          offered.size() == 1 ? "value is" : "values are", listed(quoted(offered)));
    }
    check_.notes.push_back(text);
    if (condition_.negated) return;
    check_.misses.push_back({text, condition_.is_alternative});
    if (inquiry_.by_model() && inquiry_.share != Share::schema && !condition_.is_alternative) raise(text, elsewhere);
  }

  // A value that the user named is theirs to correct: sent back, it would come back as its nearest neighbour.
  void raise(const std::string& text, std::optional<card::ColumnId> elsewhere) {
    const bool is_the_users = inquiry_.question.has_all(condition_.constant);
    std::string advice =
        std::format("No row has {} {} {}.", column_.name, condition_.test, engine::literal(condition_.constant));
    std::string hint;
    const auto is_on_the_card = [&](card::ColumnId home) {
      const table::Table& table = inquiry_.dataset.profiled_tables()[home.table];
      return !shareable_values(table.columns[home.column], table, inquiry_.share).empty();
    };
    if (elsewhere && (is_the_users || inquiry_.share == Share::rows || is_on_the_card(*elsewhere))) {
      const std::string home = qualified_name(inquiry_.dataset, {elsewhere->table, elsewhere->column});
      advice += std::format(" That value is in {}.", home);
      hint = home + " = " + engine::literal(condition_.constant);
    } else if (is_the_users) {
      return;
    }
    check_.problem = {text, advice + " If it is what the user means, keep it; never swap it for a different thing.",
                      hint};
  }

  // The filter matches, but the user may have typed something else, and the column may have it in other spellings.
  void note_how_it_was_read() {
    if (condition_.test != "=" || !condition_.function.empty()) return;
    const std::string folded = base::fold(condition_.constant);
    const Question& question = inquiry_.question;
    if (!inquiry_.by_model() || question.has_all(folded)) return;
    for (const NamedValue& named : question.values) {
      if (named.column != condition_.column || named.value != condition_.constant || !named.is_slip) continue;
      check_.notes.push_back(std::format("{} was read as {}.", in_quotes(named.phrase), in_quotes(named.value)));
      return;
    }
    for (const std::string& word : question.words) {
      const bool is_a_form = word.starts_with(folded) || folded.starts_with(word);
      const bool is_another_value = std::ranges::any_of(
          question.values, [&](const NamedValue& named) { return base::fold(named.phrase) == word; });
      if (word.size() < 4 || is_a_form || is_another_value || is_function_word(word)) continue;
      if (base::edit_distance(word, folded) > word.size() / 3) continue;
      check_.notes.push_back(
          std::format("The question says {}, but the query uses {}.", in_quotes(word), in_quotes(condition_.constant)));
    }
  }

  const Inquiry& inquiry_;
  const Condition& condition_;
  const table::Column& column_;
  LiteralCheck& check_;
};

// 'Paris' matches, but so would 'PARIS'.
void note_other_spellings(const Inquiry& inquiry, const std::vector<Condition>& conditions, LiteralCheck& check) {
  for (const Condition& condition : conditions) {
    const table::Column& column = column_at(inquiry.dataset, condition.column);
    const auto& values = column.stats.values;
    if (condition.test != "=" || !condition.function.empty()) continue;
    if (!std::ranges::contains(values, condition.constant, &table::ValueCount::value)) continue;
    for (const table::ValueCount& entry : values) {
      if (base::fold(entry.value) != base::fold(condition.constant)) continue;
      if (std::ranges::contains(conditions, entry.value, &Condition::constant)) continue;
      check.notes.push_back(std::format("{} also has the spelling {} in {}, which the query treats as another value.",
                                        capitalised(spaced(column.name)), in_quotes(entry.value),
                                        column.stats.from_sample ? "some rows" : base::counted(entry.count, "row")));
    }
  }
}

}  // namespace

bool is_nothing(const engine::Result& result) {
  if (result.rows.size() != 1) return result.rows.empty();
  return std::ranges::all_of(result.rows[0],
                             [](const engine::Cell& cell) { return !cell || engine::to_number(cell) == 0.0; });
}

std::string LiteralCheck::instead_of(const engine::Result& result) const {
  Words texts;
  for (const Miss& miss : misses) {
    if ((!miss.is_alternative || is_nothing(result)) && !std::ranges::contains(texts, miss.text))
      texts.push_back(miss.text);
  }
  return base::join(texts, " ");
}

LiteralCheck check_literals(const Inquiry& inquiry, const engine::Outline& outline) {
  LiteralCheck check;
  if (inquiry.author == Author::planner) return check;
  std::vector<Condition> conditions;
  for (const Condition& condition : outline.conditions) {
    const bool is_on_text =
        condition.is_text && column_at(inquiry.dataset, condition.column).type.kind == table::Kind::text;
    const bool is_plain = condition.function.empty() || among("lower upper trim", condition.function);
    if (is_on_text && is_plain && among("= like ilike", condition.test) && !base::trim(condition.constant).empty())
      conditions.push_back(condition);
  }
  conditions.resize(std::min(conditions.size(), most_checked));
  for (const Condition& condition : conditions) Checker(inquiry, condition, check).run();
  note_other_spellings(inquiry, conditions, check);
  return check;
}

}  // namespace sleuth::ask
