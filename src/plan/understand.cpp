#include "plan/understand.hpp"

#include <algorithm>
#include <format>
#include <limits>

#include "base/error.hpp"
#include "base/text.hpp"
#include "plan/build/build.hpp"
#include "plan/follow_up.hpp"
#include "plan/parse/search.hpp"
#include "plan/write/english.hpp"
#include "plan/write/sql.hpp"

namespace sleuth::plan {
namespace {

constexpr std::size_t longest_question = 600;  // In bytes.
constexpr std::size_t most_tokens = 70;
constexpr int most_parses = 300;
constexpr int slack = 4;         // How much dearer than the cheapest parse the one that answers may be.
constexpr int margin = 1;        // A reading that is only this much dearer than the best has to agree with it.
constexpr int most_clauses = 6;  // Longer questions were misread more often than not.
constexpr std::size_t most_rivals = 4;

struct Candidate {
  Plan plan;
  Statement statement;
  int cost = 0;
};

struct Field {
  std::vector<Candidate> best;  // Within the margin, cheapest first, with different SQL.
  std::optional<Rejection> first_rejection;
  std::optional<Rejection> cheapest_unsafe;
  bool exhausted = false;

  void add(Candidate candidate) {
    const auto is_same = [&](const Candidate& other) { return other.statement.sql == candidate.statement.sql; };
    const auto known = std::ranges::find_if(best, is_same);
    if (known == best.end())
      best.push_back(std::move(candidate));
    else if (candidate.cost < known->cost)
      *known = std::move(candidate);
    std::ranges::stable_sort(best, {}, &Candidate::cost);
    std::erase_if(best, [limit = best.front().cost + margin](const Candidate& one) { return one.cost > limit; });
  }
  void add(Rejection rejection) {
    if (rejection.unsafe && (!cheapest_unsafe || rejection.cost < cheapest_unsafe->cost)) cheapest_unsafe = rejection;
    if (!first_rejection) first_rejection = std::move(rejection);
  }
};

// A question that opens with "is" or "did" wants a yes or a no.
void mark_yes_or_no(const Lattice& lattice, Clauses& clauses) {
  const bool opens =
      is_a(lattice.word(0), {Cue::is, Cue::did}) || lattice.word(0) == "has" || lattice.word(0) == "have";
  const bool is_request = is_a(lattice.phrase(0, std::min<std::size_t>(2, lattice.tokens.size())), Cue::filler) ||
                          clauses.front().lead.has({Cue::list, Cue::what, Cue::which}) ||
                          (clauses.front().kind == Clause::Kind::quantity && clauses.front().lead.has(Cue::filler));
  if (opens && !is_request) {
    const bool asks_any = lattice.word(1) == "there" || lattice.word(1) == "any";
    clauses.insert(clauses.end() - 1,
                   {.kind = Clause::Kind::marker, .cue = Cue::whether, .text = asks_any ? "any" : ""});
  }
}

bool is_main_part(const Clause& clause) {
  return !clause.attached && clause.kind != Clause::Kind::marker && clause.kind != Clause::Kind::end;
}

Field run_parses(Search& search, const Lattice& lattice, const Catalog& catalog, Probes& probes,
                 const Context& context) {
  Field field;
  std::optional<int> cheapest;
  int tried = 0;
  while (std::optional<Parse> parse = search.next()) {
    cheapest = cheapest.value_or(parse->cost);
    const int limit = std::min(field.best.empty() ? *cheapest + slack : field.best.front().cost + margin,
                               field.cheapest_unsafe ? field.cheapest_unsafe->cost : std::numeric_limits<int>::max());
    if (parse->cost > limit) break;
    field.exhausted = ++tried > most_parses;
    if (field.exhausted) break;
    base::throw_if_cancelled(context.stop);
    if (std::ranges::count_if(parse->clauses, is_main_part) > most_clauses) {
      field.add(Rejection{"the question has more parts than the planner can put together safely", true, parse->cost});
      continue;
    }
    mark_yes_or_no(lattice, parse->clauses);
    const auto clauses =
        context.previous ? follow_up(context.previous->clauses, parse->clauses, lattice, catalog) : std::nullopt;
    if (clauses && clauses->empty()) {
      field.add(Rejection{"the planner cannot ask more of the rows that a ranking picked", true, parse->cost});
      continue;
    }
    auto readings = build(clauses.value_or(parse->clauses), catalog, probes, context.today);
    if (!readings) {
      readings.error().cost += parse->cost;
      field.add(std::move(readings.error()));
      continue;
    }
    for (Reading& reading : *readings) {
      Statement statement = write_sql(reading.query, catalog);
      field.add({{clauses.value_or(parse->clauses), std::move(reading.query)},
                 std::move(statement),
                 parse->cost + reading.cost});
    }
  }
  return field;
}

// The rows that say what the answer is: of a ranking only the names, in order; of anything else all, in any order.
std::optional<std::vector<engine::Row>> essence(const Candidate& candidate, Probes& probes) {
  const engine::Result& result = probes.run(candidate.statement.sql);
  if (result.truncated()) return std::nullopt;
  std::vector<engine::Row> rows = result.rows;
  const bool ranks = candidate.plan.query.cut.has_value();
  for (engine::Row& row : rows) {
    if (ranks) row.resize(std::max<std::size_t>(candidate.statement.keys.size(), 1));
    for (engine::Cell& cell : row)
      cell = engine::to_number(cell).transform([](double value) { return std::format("{:.10g}", value); }).or_else([&] {
        return cell;
      });
    if (!ranks) std::ranges::sort(row);
  }
  if (!ranks) std::ranges::sort(rows);
  return rows;
}

// Whether two results have a column in common, as the highest price and the dearest product have.
bool share_column(const engine::Result& one, const engine::Result& other) {
  const auto cells = [](const engine::Result& result, std::size_t column) {
    std::vector<engine::Cell> found;
    found.reserve(result.rows.size());
    for (const engine::Row& row : result.rows) found.push_back(row[column]);
    std::ranges::sort(found);
    return found;
  };
  for (std::size_t ours = 0; ours < one.schema.size() && one.total == other.total; ++ours) {
    for (std::size_t theirs = 0; theirs < other.schema.size(); ++theirs) {
      if (cells(one, ours) == cells(other, theirs) && (ours + 1 == one.schema.size() || one.total == 1)) return true;
    }
  }
  return false;
}

// A team plays as many games at home as away, so equal counts of different rows prove nothing.
bool filter_alike(const Query& one, const Query& other, Probes& probes) {
  if (one.filters.size() != other.filters.size()) return true;
  return std::ranges::equal(one.filters, other.filters, [&](const Expr& ours, const Expr& theirs) {
    const auto left = sole_column(ours);
    const auto right = sole_column(theirs);
    return !left || !right || left->table != right->table || probes.determines(*left, *right) ||
           probes.determines(*right, *left);
  });
}

std::optional<std::string> disagreement(const std::vector<Candidate>& rivals, const Catalog& catalog, Probes& probes) {
  for (const Candidate& rival : std::span(rivals).subspan(1)) {
    const bool may_agree =
        rivals.size() <= most_rivals && filter_alike(rivals.front().plan.query, rival.plan.query, probes);
    const auto first = may_agree ? essence(rivals.front(), probes) : std::nullopt;
    if (first && first == essence(rival, probes)) continue;
    const bool is_dearer = rival.cost > rivals.front().cost;
    if (is_dearer && rivals.size() <= most_rivals &&
        share_column(probes.run(rivals.front().statement.sql), probes.run(rival.statement.sql)))
      continue;
    const auto reading = [&](const Candidate& one) {
      const std::string text = English(catalog, one.plan.query.rows_name).reading(one.plan.query);
      return text.substr(0, text.size() - 1);
    };
    return std::format("the question could mean \"{}\" or \"{}\"", reading(rivals.front()), reading(rival));
  }
  return std::nullopt;
}

std::optional<std::string> opaque_word(const Lattice& lattice, const Definitions& definitions) {
  for (const auto& [begin, end] : lattice.spans(longest_phrase)) {
    if (definitions.opaque.contains(lattice.lemmas(begin, end))) return lattice.typed(begin, end);
  }
  return std::nullopt;
}

std::string not_understood(const Search& search) {
  std::vector<std::string> words = search.obstacles();
  words.resize(std::min<std::size_t>(words.size(), 4));
  for (std::string& word : words) word = std::format("\"{}\"", base::clip(word, 40));
  return words.empty() ? "the question asks nothing of the tables"
                       : "these words were not understood: " + base::join(words, ", ");
}

}  // namespace

std::expected<Plan, Puzzle> understand(const std::string& question, const Catalog& catalog,
                                       const Definitions& definitions, const Context& context) {
  if (question.size() > longest_question || tokenize(question).size() > most_tokens) {
    return std::unexpected(Puzzle{"the question is longer than the planner reads"});
  }
  const Lattice lattice = link(question, catalog, definitions, context.stop);
  const auto puzzled = [&](std::string reason) {
    Puzzle puzzle{std::move(reason)};
    for (const Mention& mention : lattice.mentions) {
      if (mention.expr && mention.cost <= 3 && !mention.needs_column) add_new(puzzle.understood, mention.expr);
    }
    return std::unexpected(std::move(puzzle));
  };
  if (const auto word = opaque_word(lattice, definitions)) {
    return puzzled(std::format("the notes define \"{}\" in a way that only a language model can follow", *word));
  }
  Search search(lattice, catalog);
  Probes probes(catalog, context.stop);
  Field field = run_parses(search, lattice, catalog, probes, context);
  const auto& unsafe = field.cheapest_unsafe;
  if (unsafe && (field.best.empty() || unsafe->cost <= field.best.front().cost)) return puzzled(unsafe->reason);
  if (field.best.empty())
    return puzzled(field.first_rejection ? field.first_rejection->reason : not_understood(search));
  if (field.exhausted) return puzzled("the question can be read in too many ways");
  if (auto reason = disagreement(field.best, catalog, probes)) return puzzled(std::move(*reason));
  if (field.best.front().plan.query.is_lookup && probes.run(field.best.front().statement.sql).total > 1) {
    return puzzled(std::format("{} has several values there; ask for a total, an average or a list",
                               English(catalog).noun(field.best.front().plan.query.outputs.front())));
  }
  Plan plan = std::move(field.best.front().plan);
  plan.query.assumptions.append_range(lattice.corrections);
  return plan;
}

}  // namespace sleuth::plan
