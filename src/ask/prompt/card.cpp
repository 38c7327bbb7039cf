#include "ask/prompt/card.hpp"

#include <algorithm>
#include <format>
#include <ranges>

#include "ask/prompt/sharing.hpp"
#include "base/text.hpp"
#include "base/tokens.hpp"
#include "card/roles.hpp"
#include "engine/clauses.hpp"
#include "engine/sql.hpp"

namespace sleuth::ask {
namespace {

using engine::identifier;

constexpr std::size_t budget = 8000;
constexpr std::size_t small_budget = 1800;
constexpr std::size_t most_joins = 30;

std::string comment_on(const table::Column& column, const table::Table& table, const card::Meaning& meaning,
                       const Inquiry& inquiry) {
  Words remarks;
  if (base::snake_case(column.header) != column.name || column.header.find_first_of("%#$(") != std::string::npos) {
    if (!column.header.empty()) remarks.push_back("headed " + one_line_literal(base::clip(column.header, 80)));
  }
  if (column.unit == "%") {
    remarks.emplace_back("in percent");
  } else if (!column.unit.empty()) {
    remarks.push_back(column.unit == "fraction" ? "a fraction" : "in " + column.unit);
  }
  const bool is_small = inquiry.author == Author::small_model;
  // A small model copies a range's ends into its filters.
  if (!is_small || column.type.kind == table::Kind::text)
    remarks.push_back(shareable_summary(column, table, inquiry.share));
  if (inquiry.share != Share::schema) {
    const table::Stats& stats = column.stats;
    const bool is_counted = column.type.kind == table::Kind::text || meaning.role == card::Role::reference ||
                            meaning.role == card::Role::key;
    if (is_counted && !is_small && shareable_values(column, table, inquiry.share).empty()) {
      remarks.push_back(card::is_unique(column, table) ? "unique" : std::format("{} distinct", stats.distinct_count));
    }
    if (stats.null_count > 0) remarks.push_back(is_small ? "can be NULL" : std::format("{} NULL", stats.null_count));
  }
  std::erase(remarks, "");
  return base::join(remarks, "; ");
}

struct Line {
  card::ColumnId column;
  std::string bare;
  std::string comment;
  int relevance = 0;
  bool is_kept = true;
};

int relevance_of(const Inquiry& inquiry, card::ColumnId origin) {
  const Question& question = inquiry.question;
  const table::Column& column = column_at(inquiry.dataset, origin);
  const bool joins = std::ranges::any_of(
      inquiry.dataset.joins(), [&](const card::Join& join) { return join.from == origin || join.to == origin; });
  const bool is_spelled = std::ranges::contains_subrange(question.words, words_of(column.name));
  return (is_spelled || std::ranges::contains(question.values, origin, &NamedValue::column) ? 16 : 0) +
         (question.has_all(column.name) || question.background.contains(column.name) ? 8 : 0) +
         (question.has_any(column.name) ? 4 : 0) +
         (question.has_any(inquiry.dataset.tables()[origin.table].name) ? 2 : 0) +
         (joins || column.type.is_dated() ? 1 : 0);
}

// The most relevant keep their comments, in a third of the budget; the next keep their names.
void fit(std::vector<Line>& lines, const Inquiry& inquiry, std::size_t tokens) {
  const auto size = [](const Line& line) { return base::estimate_tokens(line.bare + line.comment) + 3; };
  if (std::ranges::fold_left(lines | std::views::transform(size), 0UZ, std::plus{}) <= tokens) return;
  std::vector<Line*> ranked;
  for (Line& line : lines) {
    line.relevance = relevance_of(inquiry, line.column);
    ranked.push_back(&line);
  }
  std::ranges::stable_sort(ranked, std::greater{}, &Line::relevance);
  std::size_t used = 0;
  for (Line* line : ranked) {
    if (used + size(*line) > tokens / 3) line->comment.clear();
    used += size(*line);
    line->is_kept = used <= tokens;
  }
}

std::string statement_for(const table::Table& table, std::span<const Line> lines, const Inquiry& inquiry) {
  std::string body;
  std::size_t kept = 0;
  for (const Line& line : lines) {
    if (!line.is_kept) continue;
    body += std::format("  {},{}\n", line.bare, line.comment.empty() ? "" : " -- " + line.comment);
    ++kept;
  }
  if (kept == 0) return std::format("-- Also the table {}\n", identifier(table.name));
  if (kept < table.columns.size())
    body += std::format("  -- and {} not shown\n", base::counted(table.columns.size() - kept, "more column"));
  const bool is_sampled =
      std::ranges::any_of(table.columns, [](const auto& column) { return column.stats.from_sample; });
  if (is_sampled && inquiry.share != Share::schema)
    body.insert(
        0,
        "  -- These remarks are estimates from a sample: there may be other values, later dates, repeats and NULLs.\n");
  const bool tells_size = inquiry.share != Share::schema && inquiry.author != Author::small_model;
  return std::format("CREATE TABLE {} ({}\n{});\n", identifier(table.name),
                     tells_size ? " -- " + table::size_in_words(table) : "", body);
}

}  // namespace

std::string qualified_name(const card::Dataset& dataset, card::ColumnId column) {
  return engine::column_text(dataset.tables(), column);
}

std::string card_text(const Inquiry& inquiry) {
  const auto& tables = inquiry.dataset.profiled_tables();
  std::vector<Line> lines;
  for (std::size_t t = 0; t < tables.size(); ++t) {
    const auto meanings = card::meanings(tables[t]);
    for (std::size_t c = 0; c < tables[t].columns.size(); ++c) {
      const table::Column& column = tables[t].columns[c];
      if (reads_like_an_instruction(column.header) && !inquiry.question.has_all(column.name)) continue;
      lines.push_back({{t, c},
                       identifier(column.name) + " " + table::type_name(column.type),
                       comment_on(column, tables[t], meanings[c], inquiry)});
    }
  }
  fit(lines, inquiry, inquiry.author == Author::small_model ? small_budget : budget);

  std::string text;
  for (std::size_t t = 0; t < tables.size(); ++t) {
    const auto own = std::ranges::equal_range(lines, t, {}, [](const Line& line) { return line.column.table; });
    text += statement_for(tables[t], own, inquiry);
  }
  for (const card::Join& join : inquiry.dataset.joins() | std::views::take(most_joins)) {
    const auto side = [](bool is_unique) { return is_unique ? "one" : "many"; };
    text += std::format("-- Join: {} = {} ({} to {}{})\n", qualified_name(inquiry.dataset, join.from),
                        qualified_name(inquiry.dataset, join.to), side(join.from_is_unique), side(join.to_is_unique),
                        join.is_estimate ? ", in a sample" : "");
  }
  return text;
}

}  // namespace sleuth::ask
