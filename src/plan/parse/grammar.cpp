#include "plan/parse/grammar.hpp"

#include <algorithm>

namespace sleuth::plan {
namespace {

// Each mention costs this, so that one long name beats several short ones.
constexpr int mention_cost = 2;
constexpr std::size_t most_phrases = 10;  // Of one rule over one run of tokens.

void keep_cheapest(Phrases& phrases) {
  std::ranges::stable_sort(phrases, {}, [](const Phrase& one) { return std::pair(one.end.at, one.end.cost); });
  Phrases kept;
  std::size_t first = 0;
  for (Phrase& one : phrases) {
    if (kept.empty() || kept.back().end.at != one.end.at) first = kept.size();
    if (kept.size() - first < most_phrases) kept.push_back(std::move(one));
  }
  phrases = std::move(kept);
}

}  // namespace

Phrase phrase(Clause::Kind kind, Expr expr, Cursor end) {
  return {{Clause{.kind = kind, .expr = std::move(expr)}}, end};
}

Phrase Phrase::as(Clause::Kind kind, Expr expr, int cost) const {
  Phrase changed{clauses, end.plus(cost)};
  changed.head().kind = kind;
  changed.head().expr = std::move(expr);
  return changed;
}

Phrase Phrase::then(const Phrase& next) const {
  Phrase joined{clauses, next.end};
  joined.clauses.append_range(next.clauses);
  return joined;
}

Grammar::Grammar(const Lattice& lattice, const Catalog& catalog)
    : lattice_(lattice), catalog_(catalog), starting_(lattice.tokens.size() + 1), known_(starting_.size()) {
  for (const Mention& mention : lattice.mentions) starting_[mention.begin].push_back(&mention);
}

std::vector<Step> Grammar::find(const Cursors& from, Mention::Kind kind) const {
  std::vector<Step> steps;
  for (const Cursor cursor : from) {
    for (const Mention* mention : starting_[cursor.at]) {
      if (mention->kind == kind) steps.push_back({mention, {mention->end, cursor.cost + mention->cost + mention_cost}});
    }
  }
  return steps;
}

std::vector<Step> Grammar::cues(const Cursors& from, Cues wanted) const {
  std::vector<Step> steps = find(from, Mention::Kind::cue);
  std::erase_if(steps, [&](const Step& step) { return !wanted.has(step.mention->cue); });
  return steps;
}

Cursors Grammar::take(const Cursors& from, Cues wanted) const {
  Cursors ends;
  for (const Step& step : cues(from, wanted)) ends.push_back(step.end);
  return ends;
}

Cursors Grammar::skip(const Cursors& from, Cues wanted) const {
  constexpr int most_skipped = 5;
  Cursors reached = from;
  Cursors frontier = from;
  for (int round = 0; round < most_skipped && !frontier.empty(); ++round) {
    Cursors next;
    for (const Cursor end : take(frontier, wanted)) {
      const Cursor free = end.plus(-mention_cost);
      const auto known = std::ranges::find(reached, free.at, &Cursor::at);
      if (known != reached.end() && known->cost <= free.cost) continue;
      (known == reached.end() ? reached.emplace_back() : *known) = free;
      next.push_back(free);
    }
    frontier = std::move(next);
  }
  return reached;
}

Phrases Grammar::parse(Rule rule, const Cursors& from) {
  Phrases found;
  for (const Cursor cursor : from) {
    auto& here = known_[cursor.at];
    auto known = std::ranges::find(here, rule, &std::pair<Rule, Phrases>::first);
    if (known == here.end()) {
      Phrases made;
      if (!starting_[cursor.at].empty()) rule(*this, {{cursor.at, 0}}, made);
      keep_cheapest(made);
      known = here.emplace(here.end(), rule, std::move(made));
    }
    for (const Phrase& one : known->second) found.push_back(one.ending(one.end.plus(cursor.cost)));
  }
  return found;
}

}  // namespace sleuth::plan
