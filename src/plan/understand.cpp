#include "plan/understand.hpp"

#include <algorithm>
#include <format>
#include <limits>

#include "base/error.hpp"
#include "base/names.hpp"
#include "base/text.hpp"
#include "plan/agreement.hpp"
#include "plan/build/build.hpp"
#include "plan/follow_up.hpp"
#include "plan/overlooked.hpp"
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
  const bool is_inverted = base::is_one_of(lattice.word(0), {"did", "does", "was", "were", "has"});
  if (opens && (!is_request || is_inverted)) {
    const bool asks_any = lattice.word(1) == "there" || lattice.word(1) == "any";
    clauses.insert(clauses.end() - 1,
                   {.kind = Clause::Kind::marker, .cue = Cue::whether, .text = asks_any ? "any" : ""});
  }
}

// Naming the rows again adds nothing to put together.
long main_parts(const Clauses& clauses) {
  Exprs tables;
  return std::ranges::count_if(clauses, [&](const Clause& clause) {
    if (clause.kind == Clause::Kind::noun && clause.expr->op == Op::rows) {
      if (includes(tables, clause.expr)) return false;
      tables.push_back(clause.expr);
    }
    return !clause.attached && clause.kind != Clause::Kind::marker && clause.kind != Clause::Kind::end;
  });
}

Field run_parses(Search& search, const Lattice& lattice, const Catalog& catalog, Probes& probes,
                 const Context& context) {
  Field field;
  std::optional<int> cheapest;
  int tried = 0;
  const std::string last_sql = context.previous ? write_sql(context.previous->query, catalog).sql : "";
  while (std::optional<Parse> parse = search.next()) {
    cheapest = cheapest.value_or(parse->cost);
    const int limit = std::min(field.best.empty() ? *cheapest + slack : field.best.front().cost + margin,
                               field.cheapest_unsafe ? field.cheapest_unsafe->cost : std::numeric_limits<int>::max());
    if (parse->cost > limit) break;
    field.exhausted = ++tried > most_parses;
    if (field.exhausted) break;
    base::throw_if_cancelled(context.stop);
    if (main_parts(parse->clauses) > most_clauses) {
      field.add(Rejection{"the question has more parts than the planner can put together safely", true, parse->cost});
      continue;
    }
    mark_yes_or_no(lattice, parse->clauses);
    const auto clauses =
        context.previous ? follow_up(context.previous->clauses, parse->clauses, lattice, catalog) : std::nullopt;
    if (clauses && clauses->empty()) {
      field.add(
          Rejection{"the planner cannot ask that of the last answer; ask it as a whole question", true, parse->cost});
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
      // An edit that changes nothing has missed its point.
      const bool repeats =
          clauses && reading.query.drawing == context.previous->query.drawing && statement.sql == last_sql;
      if (repeats) {
        field.add(Rejection{"it is not clear how that changes the last question", false, parse->cost});
        continue;
      }
      if (context.previous && !clauses && !context.previous->query.filters.empty() && reading.query.filters.empty())
        reading.query.assumptions.emplace_back("This was taken as a new question, without the last one's conditions.");
      field.add({{clauses.value_or(parse->clauses), std::move(reading.query)},
                 std::move(statement),
                 parse->cost + reading.cost});
    }
  }
  return field;
}

std::optional<std::string> opaque_word(const Lattice& lattice, const Definitions& definitions) {
  for (const auto& [begin, end] : lattice.spans(longest_phrase)) {
    if (definitions.opaque.contains(lattice.lemmas(begin, end))) return lattice.typed(begin, end);
  }
  return std::nullopt;
}

// "Accounts with 50 seats - how many?" asks how many accounts.
std::string with_count_first(const std::string& question) {
  const std::vector<Token> tokens = tokenize(question);
  std::size_t end = tokens.size();
  while (end > 0 && is_a(tokens[end - 1].text, {Cue::stop, Cue::filler})) --end;
  const bool trails = end > 3 && tokens[end - 1].text == "many" && tokens[end - 2].text == "how" &&
                      is_a(tokens[end - 3].text, Cue::comma) && !is_grammatical(tokens.front().text);
  return trails ? "how many " + question.substr(0, tokens[end - 3].begin) : question;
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
  const Lattice lattice = link(with_count_first(question), catalog, definitions, context.stop);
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
  merge_listings(field.best, catalog);
  if (auto reason = disagreement(field.best, catalog, probes)) return puzzled(std::move(*reason));
  if (auto reason = overlooked_verb(lattice, field.best.front().plan.query, catalog))
    return puzzled(std::move(*reason));
  if (field.best.front().plan.query.is_lookup && probes.run(field.best.front().statement.sql).total > 1) {
    return puzzled(std::format("{} has several values there; ask for a total, an average or a list",
                               English(catalog).noun(field.best.front().plan.query.outputs.front())));
  }
  Plan plan = std::move(field.best.front().plan);
  plan.query.assumptions.append_range(lattice.corrections);
  return plan;
}

}  // namespace sleuth::plan
