#include "plan/parse/search.hpp"

#include <algorithm>
#include <map>

namespace sleuth::plan {
namespace {

using Kind = Clause::Kind;

constexpr int impossible = 1 << 20;
constexpr int clause_cost = 2;

void markers(Grammar& grammar, const Cursors& start, Phrases& found) {
  for (const auto& [cue, end] : grammar.cues(start, cue_range(Cue::how_much, last_marker))) {
    // A word that could be part of a phrase, as "average" and "total" can, is that first.
    const bool may_lead = Cues{Cue::on_average, Cue::combined}.has(cue->cue) && cue->end == cue->begin + 1;
    const Phrases described = may_lead && cue->cue == Cue::on_average ? grammar.parse(nouns, {end}) : Phrases();
    // But "how long is the average film" asks for the average length.
    const auto is_row = [](const Phrase& noun) { return noun.expr()->op == Op::rows && !noun.head().plural; };
    const bool is_typical = grammar.lattice().word(0) == "how" && std::ranges::any_of(described, is_row) &&
                            is_a(grammar.lattice().word(cue->begin - 1), {Cue::the, Cue::article});
    if (!described.empty() && !is_typical) continue;
    const int doubt = is_typical ? 3 : may_lead ? 1 : 0;
    found.push_back({{{.kind = Kind::marker, .cue = cue->cue, .text = grammar.lattice().phrase(cue->begin, cue->end)}},
                     end.plus(doubt)});
  }
  for (const auto& [unit, end] : grammar.find(grammar.take(start, Cue::in), Mention::Kind::unit)) {
    found.push_back({{{.kind = Kind::marker, .cue = Cue::in, .text = unit->text}}, end});
  }
  for (const auto& [cue, end] : grammar.cues(start, Cue::currency)) {
    found.push_back({{{.kind = Kind::marker, .cue = Cue::currency}}, end.plus(4)});
  }
  for (const Phrase& amount : grammar.parse(amounts, start)) found.push_back(amount.ending(amount.end.plus(2)));
}

void clauses(Grammar& grammar, const Cursors& start, Phrases& found) {
  for (const Grammar::Rule rule : {nouns, quantities, conditions, stretches, groupings, extremes, sorts, markers}) {
    found.append_range(grammar.parse(rule, start));
  }
}

struct Glued {
  int cost;
  Cues lead;
};

// Every place that glue alone leads to, at its lowest cost. A word that is several kinds of glue counts as all.
std::map<std::size_t, Glued> glue_from(const Grammar& grammar, std::size_t at) {
  std::map<std::size_t, Glued> reached{{at, {0, {}}}};
  const Cues glue = cue_range(Cue::filler, last_glue);
  for (const auto& [from, so_far] : reached) {
    for (const auto& [cue, end] : grammar.cues({{from, so_far.cost - 2}}, glue)) {
      Glued& there = reached.try_emplace(end.at, Glued{impossible, {}}).first->second;
      if (end.cost < there.cost) there = {end.cost, {}};
      if (end.cost > there.cost) continue;
      there.lead.add(so_far.lead);
      there.lead.add(cue->cue);
      there.lead.add(cues_of(grammar.lattice().phrase(cue->begin, cue->end)).among(Cues::shades()));
    }
  }
  return reached;
}

}  // namespace

Search::Search(const Lattice& lattice, const Catalog& catalog)
    : lattice_(lattice), edges_(lattice.tokens.size() + 1), remaining_(edges_.size() + 1, impossible) {
  Grammar grammar(lattice, catalog);
  remaining_.back() = 0;
  for (std::size_t at = edges_.size(); at-- > 0;) {
    add_edges(grammar, at);
    for (const Edge& edge : edges_[at]) {
      remaining_[at] = std::min(remaining_[at], edge.phrase.end.cost + remaining_[edge.phrase.end.at]);
    }
  }
  if (remaining_.front() < impossible) trails_.push({.bound = remaining_.front()});
}

void Search::add_edges(Grammar& grammar, std::size_t at) {
  for (const auto& [start, glued] : glue_from(grammar, at)) {
    for (Phrase& one : grammar.parse(clauses, {{start, glued.cost + clause_cost}}))
      edges_[at].push_back({std::move(one), glued.lead});
    if (start == lattice_.tokens.size())
      edges_[at].push_back({phrase(Kind::end, nullptr, {start + 1, glued.cost}), glued.lead});
  }
}

std::optional<Parse> Search::next() {
  while (!trails_.empty()) {
    const Trail trail = trails_.top();
    trails_.pop();
    if (trail.at == edges_.size()) {
      Parse parse{.cost = trail.bound};
      for (const Edge* edge : trail.edges) {
        const std::size_t first = parse.clauses.size();
        parse.clauses.append_range(edge->phrase.clauses);
        parse.clauses[first].lead.add(edge->lead);
        // A head is introduced by what stands before its modifiers.
        Cues inherited = edge->lead;
        inherited.remove({Cue::or_, Cue::versus});
        if (parse.clauses[first].attached) parse.clauses.back().lead.add(inherited);
      }
      return parse;
    }
    for (const Edge& edge : edges_[trail.at]) {
      const Cursor end = edge.phrase.end;
      if (remaining_[end.at] >= impossible) continue;
      Trail longer{trail.bound - remaining_[trail.at] + end.cost + remaining_[end.at], end.at, trail.edges};
      longer.edges.push_back(&edge);
      trails_.push(std::move(longer));
    }
  }
  return std::nullopt;
}

std::vector<std::string> Search::obstacles() const {
  // The fewest tokens to drop from each place on, going by phrases and by glue.
  const std::size_t size = lattice_.tokens.size();
  std::vector<std::vector<std::size_t>> dropped(size + 2);
  for (std::size_t at = size; at-- > 0;) {
    std::vector<std::size_t> best{at};
    best.append_range(dropped[at + 1]);
    const auto consider = [&](std::size_t end) { best = dropped[end].size() < best.size() ? dropped[end] : best; };
    for (const Edge& edge : edges_[at]) consider(edge.phrase.end.at);
    for (const Mention& mention : lattice_.mentions) {
      const bool is_known = mention.kind == Mention::Kind::cue && mention.cue <= last_glue;
      if (mention.begin == at && is_known) consider(mention.end);
    }
    dropped[at] = std::move(best);
  }
  std::vector<std::string> words;
  for (std::size_t i = 0, first = 0; i < dropped[0].size(); ++i) {
    if (i + 1 < dropped[0].size() && dropped[0][i + 1] == dropped[0][i] + 1) continue;
    words.push_back(lattice_.typed(dropped[0][first], dropped[0][i] + 1));
    first = i + 1;
  }
  return words;
}

}  // namespace sleuth::plan
