// grouping := ("by" | "per" | "each") noun ("and" noun)* | "monthly" | "over time" | noun "wise"
// sort     := ("sorted" | "ranked") ["by" noun] | "oldest to youngest" | "newest first"
#include "base/names.hpp"
#include "card/inflect.hpp"
#include "plan/parse/grammar.hpp"

namespace sleuth::plan {
namespace {

using Kind = Clause::Kind;

const Cues determiners{Cue::the, Cue::all, Cue::filler, Cue::distinct, Cue::article, Cue::comma};

bool is_figure(const Catalog& catalog, const Expr& expr) {
  return catalog.is_measure(expr) && (catalog.column(expr) == nullptr || !catalog.column(expr)->has_classes());
}

void keys(Grammar& grammar, const Cursors& start, Phrases& found) {
  for (const Phrase& noun : grammar.parse(nouns, start)) {
    if (!noun.head().verb || (!grammar.catalog().is_measure(noun.expr()) && noun.expr()->op != Op::rows))
      found.push_back(noun.as(Kind::grouping, noun.expr(), is_figure(grammar.catalog(), noun.expr()) ? 1 : 0));
  }
  for (const Phrase& first : Phrases(found)) {
    for (const auto& [joiner, end] : grammar.cues({first.end}, {Cue::and_, Cue::comma, Cue::divided})) {
      for (const Phrase& rest : grammar.parse(keys, grammar.skip({end.plus(-2)}, {Cue::and_, Cue::the}))) {
        // After "for each class," comes what is asked of each, unless the list goes on.
        const bool dangles =
            joiner->cue == Cue::comma && rest.clauses.size() == 1 && rest.end.at < grammar.lattice().tokens.size();
        const int doubt = (dangles ? 3 : 0) + (is_figure(grammar.catalog(), rest.expr()) ? 3 : 0);
        if (rest.clauses.size() < 4) found.push_back(first.then(rest).ending(rest.end.plus(doubt)));
      }
    }
  }
}

bool is_drawn(const Lattice& lattice) {
  return lattice.any(
      [](const Mention& mention) { return Cues{Cue::chart, Cue::bar, Cue::line, Cue::compare}.has(mention.cue); });
}

bool is_direction(const Mention& mention) {
  return Cues{Cue::ascending, Cue::descending, Cue::alphabetical, Cue::chronological, Cue::by}.has(mention.cue);
}

// "And then by".
bool starts_next_key(const Lattice& lattice, const Mention& by) {
  return base::is_one_of(lattice.word(by.begin), {"and", "then"});
}

Phrase introduced(Phrase grouping, Cue cue) {
  for (Clause& clause : grouping.clauses)
    clause.cue = clause.kind == Kind::grouping && !clause.attached ? cue : clause.cue;
  return grouping;
}

}  // namespace

void groupings(Grammar& grammar, const Cursors& start, Phrases& found) {
  const Catalog& catalog = grammar.catalog();
  for (const auto& [cue, end] : grammar.cues(start, {Cue::by, Cue::per, Cue::each, Cue::across, Cue::series})) {
    const std::string_view word = grammar.lattice().word(cue->end - 1);
    const Cursors rest = word == "a" ? Cursors{end.plus(3)} : grammar.skip({end}, determiners);
    if (word == "by" && is_a(grammar.lattice().word(cue->end), Cue::article)) continue;
    // "Over its allowance" compares.
    if (word == "over" && is_a(grammar.lattice().word(cue->end), {Cue::their, Cue::article})) continue;
    for (const Phrase& key : grammar.parse(keys, rest)) {
      const Op op = key.expr()->op;
      const ColumnFacts* column = catalog.column(key.expr());
      const bool is_rows = op == Op::rows || op == Op::some_rows;
      // "With and without" makes two groups, and not one for each value.
      if ((word == "without" || word == "whether" || word == "not") && (column == nullptr || column->distinct() > 2))
        continue;
      // "Across all orders" takes them together, and "among smokers" selects.
      const bool pools =
          is_rows || (column != nullptr && (column->is(Role::flag) || column->is_id() || column->unique));
      const bool says_all = word == "all" || grammar.lattice().word(cue->end) == "all";
      if ((cue->cue == Cue::across && (pools || (says_all && !is_drawn(grammar.lattice())))) ||
          (word == "a" && op != Op::period))
        continue;
      // "Over par" compares.
      if (word == "over" && !key.head().plural && !catalog.is_time(key.expr()) && !is_drawn(grammar.lattice()) &&
          column != nullptr && !column->is(Role::category))
        continue;
      // "Placed by customers in the West" tells who did it.
      const bool is_passive =
          cue->begin > 0 && is_a(grammar.lattice().word(cue->begin - 1), {Cue::verb, Cue::deed, Cue::is});
      const bool is_described = key.clauses.front().kind == Kind::condition;
      const bool is_several = key.head().plural && (is_rows || is_a(key.head().text, {Cue::people, Cue::party}));
      const bool is_picked = is_several && (base::is_one_of(grammar.lattice().word(key.end.at),
                                                            {"who", "that", "from", "whose", "with"}) ||
                                            key.head().text == "person");
      const bool is_doer = (is_rows || is_a(key.head().text, Cue::party)) &&
                           card::is_past(grammar.lattice().word(cue->end - 2)) &&
                           grammar.lattice().word(cue->end) == "the" && cue->end == cue->begin + 1;
      if (word == "by" && (is_picked || is_doer || (is_passive && (key.head().plural || is_described)))) continue;
      // "Each person's hours" are those of each person.
      if (cue->cue == Cue::each && key.clauses.front().kind == Kind::noun && key.clauses.front().attached &&
          is_figure(catalog, key.expr()))
        continue;
      // "In each town and the shop" asks for the shop.
      if (cue->cue == Cue::each && key.clauses.size() > 1 &&
          grammar.lattice().phrase(cue->end, key.end.at).contains(" and the "))
        continue;
      const bool is_agent = word == "by" && key.head().plural &&
                            (key.clauses.size() > 1 || (column != nullptr && column->is(Role::flag)));
      found.push_back(
          introduced(key.ending(key.end.plus(is_agent && (is_rows || is_described || key.clauses.size() == 1) ? 5 : 0)),
                     cue->cue));
      if (word == "every") found.back().clauses.front().lead.add(Cue::every);
      if (starts_next_key(grammar.lattice(), *cue)) found.back().clauses.front().lead.add(Cue::filler);
    }
    if (cue->cue != Cue::by) continue;
    for (const Phrase& quantity : grammar.parse(quantities, rest)) {
      found.push_back(introduced(quantity.as(Kind::grouping, quantity.expr()), Cue::by));
    }
  }
  for (const Phrase& key : grammar.parse(keys, start)) {
    if (catalog.is_measure(key.expr()) || key.expr()->op == Op::rows) continue;
    for (const Cursor end : grammar.take({key.end}, Cue::wise))
      found.push_back(introduced(key.ending(end.plus(1)), Cue::by));
  }
  for (const auto& [mention, end] : grammar.find(start, Mention::Kind::periodic)) {
    found.push_back({{{.kind = Kind::grouping, .cue = mention->cue, .expr = mention->expr}}, end});
  }
  for (const Cursor end : grammar.take(start, Cue::over_time)) {
    found.push_back(introduced(phrase(Kind::grouping, make(Op::some_date), end), Cue::over_time));
  }
}

void sorts(Grammar& grammar, const Cursors& start, Phrases& found) {
  for (const auto& [cue, end] :
       grammar.cues(start, {Cue::sort, Cue::rank, Cue::ascending, Cue::descending, Cue::alphabetical})) {
    const bool directs = cue->cue != Cue::sort && cue->cue != Cue::rank;
    // "Ordered" with no key and no direction is what customers did.
    const bool is_purchase =
        grammar.lattice().word(cue->begin).starts_with("order") && !grammar.lattice().any(is_direction);
    if (!directs && !is_purchase) found.push_back({{{.kind = Kind::sort, .cue = cue->cue}}, end.plus(1)});
    const std::string_view last = grammar.lattice().word(cue->end - 1);
    Cursors rest = last == "by" || last == "of" || directs ? Cursors{end} : Cursors{};
    for (const auto& [by, after] : grammar.cues(grammar.skip({end.plus(-2)}, {Cue::anaphor, Cue::filler, Cue::the}),
                                                {Cue::by, Cue::of, Cue::in})) {
      if (!starts_next_key(grammar.lattice(), *by)) rest.push_back(after);
    }
    rest = grammar.skip(rest, Cue::the);
    Phrases bases = grammar.parse(keys, rest);
    bases.append_range(grammar.parse(quantities, rest));
    for (Phrase& basis : bases) {
      // "Ordered by clients" tells who did it.
      if (basis.expr()->op == Op::rows && basis.head().plural) continue;
      for (Clause& clause : basis.clauses) {
        if (clause.attached) continue;
        clause.kind = Kind::sort;
        clause.cue = cue->cue;
      }
      found.push_back(basis.ending(basis.end.plus(-1)));
    }
  }
  for (const Phrase& first : grammar.parse(extremes, start)) {
    const Clause& degree = first.head();
    if (!degree.is_degree || degree.count > 0 || degree.skip > 0 || aggregates(degree.expr)) continue;
    Cursors ends = grammar.take({first.end}, Cue::first);
    for (const Phrase& last : grammar.parse(extremes, grammar.skip(grammar.take({first.end}, Cue::to), Cue::the))) {
      const bool is_opposite = last.head().descending != degree.descending && last.head().count == 0;
      if (is_opposite && (!last.expr() || same(last.expr(), degree.expr))) ends.push_back(last.end);
    }
    const Cue direction = degree.descending ? Cue::descending : Cue::ascending;
    for (const Cursor end : ends) found.push_back({{{.kind = Kind::sort, .cue = direction, .expr = degree.expr}}, end});
  }
}

}  // namespace sleuth::plan
