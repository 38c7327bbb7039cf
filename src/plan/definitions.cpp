#include "plan/definitions.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "plan/build/build.hpp"
#include "plan/parse/search.hpp"

namespace sleuth::plan {
namespace {

using Kind = Clause::Kind;

constexpr std::size_t longest_line = 300;
constexpr int most_meanings = 40;

// The one column, formula or filter that the clauses are, if they are one.
Expr meaning_of(Clauses clauses, const Catalog& catalog, Probes& probes) {
  const Clause& first = clauses.front();
  if (clauses.size() == 2 && first.kind == Kind::noun && !uses(first.expr, Op::some_date)) return first.expr;
  const auto is_fixed = [](const std::optional<Moment>& end) {
    return !end || (end->kind == Moment::Kind::named && !end->years_ago && !end->has_ended);
  };
  if (!std::ranges::all_of(clauses, [&](const Clause& clause) {
        return is_fixed(clause.stretch.first) && is_fixed(clause.stretch.last);
      }))
    return nullptr;
  const bool is_figure = std::ranges::any_of(clauses, [](const Clause& clause) {
    return clause.kind == Kind::quantity || clause.marks({Cue::share, Cue::fraction});
  });
  const bool is_measured =
      first.kind == Kind::noun && catalog.is_measure(first.expr) && clauses[1].kind == Kind::condition;
  if (!is_figure && !is_measured)
    clauses.insert(clauses.begin(), {.kind = Kind::quantity, .expr = make(Op::count, {make(Op::some_rows)})});
  const auto readings = build(clauses, catalog, probes, Day());
  if (!readings || readings->size() != 1) return nullptr;
  const Query& query = readings->front().query;
  if (!query.keys.empty() || query.outputs.size() != 1 || !query.is_grouped() || query.once_per) return nullptr;
  if (std::ranges::any_of(query.filters, [](const Expr& filter) { return filter->op == Op::latest; })) return nullptr;
  if (query.filters.empty()) return is_figure ? query.outputs.front() : nullptr;
  return is_figure || is_measured ? limited(query.outputs.front(), all_of(query.filters)) : all_of(query.filters);
}

// The meaning of the right side of a line, if its cheapest parses have just one.
Expr parse_meaning(const std::string& text, const Catalog& catalog, const Definitions& so_far) {
  const Lattice lattice = link(text, catalog, so_far, {});
  Search search(lattice, catalog);
  Probes probes(catalog, {});
  Expr found;
  int cost = 0;
  for (int tried = 0; tried < most_meanings; ++tried) {
    const std::optional<Parse> parse = search.next();
    if (!parse || (found && parse->cost > cost)) break;
    const Expr meaning = parse->clauses.size() > 1 ? meaning_of(parse->clauses, catalog, probes) : nullptr;
    if (found && meaning && !same(found, meaning)) return nullptr;
    if (found || !meaning) continue;
    found = meaning;
    cost = parse->cost;
  }
  return found;
}

// Prose defines what stands before its "means" or colon; with neither, it may bear on any of its words.
void add_opaque(const std::vector<Token>& tokens, Definitions& definitions) {
  const auto is_divider = [](const Token& token) {
    return std::string_view(" = : means mean is are refers ").contains(" " + token.text + " ");
  };
  const auto divider = std::ranges::find_if(tokens, is_divider);
  const bool has_term = divider != tokens.begin() && divider - tokens.begin() <= 5 && divider != tokens.end();
  for (const Token& token : has_term ? std::span(tokens.begin(), divider) : std::span(tokens)) {
    if (token.kind == Token::Kind::word &&
        !is_a(token.text, has_term ? Cues{Cue::the, Cue::article, Cue::of} : cue_range(Cue::filler, last_glue))) {
      definitions.opaque.insert(token.lemma);
    }
  }
  if (std::ranges::contains(tokens, "fiscal", &Token::text) ||
      std::ranges::contains(tokens, "financial", &Token::text)) {
    definitions.opaque.insert(
        {"q", "h", "quarter", "quarterly", "year", "yearly", "annual", "ytd", "qtd", "yoy", "qoq"});
  }
}

}  // namespace

Definitions read_definitions(const std::string& notes, const Catalog& catalog) {
  Definitions definitions;
  for (const std::string& line : base::split(notes, '\n')) {
    if (base::trim(line).starts_with('#')) continue;
    const std::size_t equals = line.find('=');
    const std::vector<Token> term = tokenize(std::string_view(line).substr(0, equals));
    const std::string key = phrase_key(term);
    const bool is_short =
        equals != std::string::npos && line.size() <= longest_line && !key.empty() && term.size() <= longest_phrase;
    if (!is_short) {
      add_opaque(tokenize(line), definitions);
    } else if (const Expr meaning = parse_meaning(line.substr(equals + 1), catalog, definitions)) {
      definitions.meanings[key] = meaning->op == Op::column || meaning->op == Op::rows ? meaning : named(meaning, key);
    } else {
      definitions.opaque.insert(key);
    }
  }
  return definitions;
}

}  // namespace sleuth::plan
