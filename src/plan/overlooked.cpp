#include "plan/overlooked.hpp"

#include <algorithm>
#include <format>

#include "card/inflect.hpp"

namespace sleuth::plan {
namespace {

bool is_of_people(const ColumnFacts& column) {
  return column.is_text() && (column.names_doer() || column.has_word_of({Cue::party, Cue::agent}));
}

bool are_alike(const ColumnFacts& one, const ColumnFacts& other) {
  return (one.is(Role::date) && other.is(Role::date)) || (is_of_people(one) && is_of_people(other));
}

bool has_stem(const ColumnFacts& column, const std::string& stem) {
  return !column.names.empty() && std::ranges::contains(column.names.front().words, stem, &NameWord::stem);
}

}  // namespace

std::optional<std::string> overlooked_verb(const Lattice& lattice, const Query& query, const Catalog& catalog) {
  Exprs read;
  for (const Expr& expr : query.expressions()) read.append_range(nodes_of(expr, true));
  for (const Expr& node : read) {
    const ColumnFacts* taken = catalog.column(node);
    const auto names_it = [&](const Mention& mention) {
      return mention.expr && mention.kind != Mention::Kind::degree && includes(nodes_of(mention.expr), node);
    };
    if (taken == nullptr || lattice.any(names_it)) continue;
    for (const Token& token : lattice.tokens) {
      if (!card::is_past(token.text) && !is_a(token.text, {Cue::verb, Cue::has, Cue::deed})) continue;
      const std::string stem = card::stem(token.lemma);
      const auto is_meant = [&](const ColumnFacts& other) {
        return are_alike(other, *taken) && has_stem(other, stem) && !includes(read, column_expr(other.id));
      };
      const ColumnFacts* meant = has_stem(*taken, stem) ? nullptr : catalog.table(taken->id.table).find(is_meant);
      if (meant != nullptr) return std::format("that could go by {} or by {}", meant->words, taken->words);
    }
  }
  return std::nullopt;
}

}  // namespace sleuth::plan
