#include "ask/checks/cuts.hpp"

#include <algorithm>
#include <format>
#include <ranges>
#include <utility>

#include "ask/wording/figures.hpp"
#include "base/text.hpp"

namespace sleuth::ask {
namespace {

using engine::Limit;

constexpr std::size_t most_ties_sought = 100;
constexpr std::size_t most_ties_named = 5;

std::string with_limit(const std::string& sql, const Limit& limit, const std::string& count) {
  return engine::edited(sql, {{limit.span, count}});
}

// A name after the first key only makes the order repeatable; it does not break a tie.
std::optional<std::vector<std::size_t>> ranking_columns(const Limit& limit, const engine::Result& result) {
  std::vector<std::size_t> columns;
  for (const auto& key : limit.sort_keys) {
    if (!key || *key >= result.schema.size()) return std::nullopt;
    if (!columns.empty() && result.schema[*key].type.kind == table::Kind::text) break;
    columns.push_back(*key);
  }
  return columns;
}

std::string name_of_row(const engine::Row& row, const std::vector<std::size_t>& ranking) {
  for (std::size_t i = 0; i < row.size(); ++i) {
    if (!std::ranges::contains(ranking, i) && row[i]) return base::clip(*row[i], 40);
  }
  return {};
}

std::string ties_in_sight(const Worked& worked, const std::vector<std::size_t>& ranking) {
  const Step& step = worked.step;
  const engine::Row& last = step.result.rows.back();
  const auto ties = [&](const engine::Row& row) {
    return std::ranges::all_of(ranking, [&](std::size_t column) { return row[column] == last[column]; });
  };
  const auto left_out = std::ranges::count_if(worked.runners_up, ties);
  if (left_out == 0) return {};

  Words names;
  for (const engine::Row& row : worked.runners_up) {
    const std::string name = name_of_row(row, ranking);
    if (ties(row) && !name.empty() && !std::ranges::contains(step.result.rows, row)) names.push_back(name);
  }
  const bool names_all = !names.empty() && names.size() <= most_ties_named;
  return std::format("There is a tie at the cut: {}{} more {} the same {}{}.",
                     std::cmp_equal(left_out, most_ties_sought) ? "at least " : "", left_out,
                     left_out == 1 ? "row has" : "rows have", spaced(step.result.schema[ranking[0]].name),
                     names_all ? " (" + listed(names) + ")" : "");
}

// The sort key is not in the result, so see whether breaking ties one way or the other keeps different rows.
std::string ties_out_of_sight(const Inquiry& inquiry, const Step& step, const Limit& limit) {
  const auto order_end = engine::keyword_before(step.sql, limit.span.at, "limit");
  if (!order_end) return {};
  const auto kept = [&](std::string_view direction) {
    std::string keys;
    for (std::size_t i = 1; i <= step.result.schema.size(); ++i) keys += std::format(", {} {}", i, direction);
    auto rows = inquiry.run(engine::edited(step.sql, {{{*order_end, 0}, keys + " "}}), limit.count).rows;
    std::ranges::sort(rows);
    return rows;
  };
  return kept("ASC") == kept("DESC")
             ? ""
             : "There is a tie at the cut: rows that rank the same as the last one are left out.";
}

std::string note_on_unasked(const Inquiry& inquiry, const Step& step, const Limit& limit) {
  const std::uint64_t all = inquiry.run(with_limit(step.sql, limit, "ALL"), 0).total;
  if (all <= limit.count) return {};
  return std::format("The query stops at {} of {}, which the question did not ask for.",
                     base::group_digits(std::to_string(limit.count)), base::counted(all, "row"));
}

}  // namespace

bool asks_for_rows(const Question& question, std::uint64_t count) {
  Grounds asked;
  asked.add_figures_of(question.text);
  asked.add_figures_of(question.background);
  if (asked.cover(Figure{.value = static_cast<double>(count)})) return true;
  const auto is_superlative = [](const std::string& word) {
    return word.size() > 5 && word.ends_with("est") && !among("interest request", word);
  };
  return count == 1 &&
         (std::ranges::any_of(question.words, is_superlative) ||
          any_among("which who when most least best worst top bottom first last max min maximum minimum peak",
                    question.words));
}

void run_past_cut(const Inquiry& inquiry, Worked& worked, std::size_t rows) {
  const auto& limits = worked.outline.limits;
  const auto limit = std::ranges::find_if(limits, &Limit::is_outermost);
  engine::Result& result = worked.step.result;
  if (limit == limits.end() || limit->sort_keys.empty() || limit->count > rows) {
    result = inquiry.run(worked.step.sql, rows);
    return;
  }
  const std::size_t wanted = limit->count + most_ties_sought;
  result = inquiry.run(with_limit(worked.step.sql, *limit, std::to_string(wanted)), wanted);
  worked.runners_up.assign_range(result.rows | std::views::drop(limit->count));
  result.total = std::min(result.total, limit->count);
  result.rows.resize(result.total);
}

std::vector<std::string> notes_on_cuts(const Inquiry& inquiry, const Worked& worked) {
  std::vector<std::string> notes;
  const Step& step = worked.step;
  for (const Limit& limit : worked.outline.limits) {
    const bool is_asked = inquiry.author == Author::user || asks_for_rows(inquiry.question, limit.count);
    if (!limit.is_outermost) {
      if (is_asked || limit.count == 1) continue;
      notes.push_back(std::format("Part of the query stops at {}, which the question did not ask for.",
                                  base::counted(limit.count, "row")));
    } else if (step.result.total == limit.count && limit.count > 0) {
      if (!is_asked) notes.push_back(note_on_unasked(inquiry, step, limit));
      if (limit.sort_keys.empty() || step.result.truncated()) continue;
      const auto ranking = ranking_columns(limit, step.result);
      notes.push_back(ranking ? ties_in_sight(worked, *ranking) : ties_out_of_sight(inquiry, step, limit));
    }
  }
  std::erase(notes, "");
  return notes;
}

}  // namespace sleuth::ask
