#include "plan/link/link.hpp"

#include <algorithm>

#include "plan/link/linkers.hpp"

namespace sleuth::plan {
namespace {

constexpr int ignoring_data = 9;  // Taking for filler a word that names a column or a value.

template <typename Visit>
void for_each_phrase(const Lattice& lattice, Visit visit) {
  for (std::size_t begin = 0; begin < lattice.tokens.size(); ++begin) {
    for (std::size_t end = begin + 1; end <= std::min(begin + longest_phrase, lattice.tokens.size()); ++end) {
      visit(begin, end);
    }
  }
}

bool opens_question(const Lattice& lattice, std::size_t at) {
  const std::string_view before = lattice.word(at - 1);
  return at == 0 || is_a(before, {Cue::stop, Cue::list, Cue::filler}) ||
         (before == "," && is_a(lattice.word(at + 1), {Cue::is, Cue::did, Cue::has, Cue::verb}) &&
          lattice.word(at) == "who");
}

void link_cues(Lattice& lattice) {
  for_each_phrase(lattice, [&](std::size_t begin, std::size_t end) {
    const Cues cues = cues_of(lattice.phrase(begin, end));
    if (cues.empty() || lattice.tokens[begin].quote != 0 || lattice.tokens[end - 1].quote != 0) return;
    for (int index = 0; index <= static_cast<int>(last_part); ++index) {
      const auto cue = static_cast<Cue>(index);
      // At the start, "who" and "where" ask; and the "least" of "at least" ranks nothing.
      const bool asks = (cue == Cue::that || cue == Cue::with) && cues.has({Cue::who, Cue::where, Cue::when}) &&
                        opens_question(lattice, begin);
      const bool bounds = (cue == Cue::most || cue == Cue::least) && lattice.word(begin - 1) == "at";
      // A last "each" repeats what the question has said.
      const bool trails = cue == Cue::filler && lattice.phrase(begin, end) == "each" &&
                          (end == lattice.tokens.size() || is_a(lattice.word(end), Cue::stop));
      if ((cues.has(cue) || trails) && !asks && !bounds)
        lattice.mentions.push_back({.begin = begin, .end = end, .cue = cue});
    }
  });
}

// Quotations, and the word after "contains" or "starts with".
void link_literals(Lattice& lattice) {
  const auto add = [&](std::size_t begin, std::size_t end, int cost) {
    lattice.mentions.push_back(
        {.kind = Mention::Kind::literal, .begin = begin, .end = end, .cost = cost, .text = lattice.typed(begin, end)});
  };
  for (std::size_t begin = 0, end = 0; begin < lattice.tokens.size(); begin = end) {
    while (end < lattice.tokens.size() && lattice.tokens[end].quote == lattice.tokens[begin].quote) ++end;
    if (lattice.tokens[begin].quote != 0) add(begin, end, 0);
  }
  for (std::size_t i = 0, count = lattice.mentions.size(); i < count; ++i) {
    const std::size_t at = lattice.mentions[i].end;
    const bool searches =
        Cues{Cue::contains, Cue::starts_with, Cue::ends_with, Cue::named}.has(lattice.mentions[i].cue);
    if (!searches || at == lattice.tokens.size() || lattice.tokens[at].quote != 0) continue;
    const bool plain = cues_of(lattice.word(at)).empty() || lattice.tokens[at].shouted;
    if (plain && lattice.tokens[at].kind != Token::Kind::symbol) add(at, at + 1, 1);
  }
}

void link_definitions(Lattice& lattice, const Definitions& definitions) {
  for_each_phrase(lattice, [&](std::size_t begin, std::size_t end) {
    const auto found = definitions.meanings.find(lattice.lemmas(begin, end));
    if (found == definitions.meanings.end()) return;
    // The user's meaning is the only one, though the word may still be part of a longer name.
    std::erase_if(lattice.mentions, [&](const Mention& other) { return other.begin >= begin && other.end <= end; });
    lattice.mentions.push_back({.kind = is_condition(found->second) ? Mention::Kind::condition : Mention::Kind::thing,
                                .begin = begin,
                                .end = end,
                                .expr = found->second,
                                .text = found->first});
  });
}

bool names_data(const Mention& mention) {
  return (mention.kind == Mention::Kind::thing || mention.kind == Mention::Kind::condition) && !mention.needs_column;
}

// Where a question names some tables, a word that fits a column of one of them is not about the others.
void favour_named_tables(Lattice& lattice) {
  std::set<std::size_t> named;
  for (const Mention& mention : lattice.mentions) {
    if (mention.kind == Mention::Kind::thing && mention.expr->op == Op::rows && mention.cost <= 1)
      named.insert(mention.expr->column.table);
  }
  for (Mention& mention : lattice.mentions) {
    const auto tables = mention.expr && mention.expr->op != Op::rows ? tables_of({mention.expr}) : tables_of({});
    if (!named.empty() && tables.size() == 1 && !named.contains(tables.front())) ++mention.cost;
  }
}

void price_cues(Lattice& lattice) {
  for (Mention& cue : lattice.mentions) {
    if (cue.kind != Mention::Kind::cue) continue;
    int cheapest = ignoring_data;
    bool is_value = false;
    for (const Mention& other : lattice.mentions) {
      if (!names_data(other) || other.begin < cue.begin || other.end > cue.end || other.cost >= cheapest) continue;
      if (other.end - other.begin < cue.end - cue.begin && cue.cue > last_glue) continue;
      cheapest = other.cost;
      is_value = other.kind == Mention::Kind::condition;
    }
    const std::string_view next = lattice.word(cue.end);
    const bool opens =
        cue.begin == 0 || is_a(lattice.word(cue.begin - 1), {Cue::stop, Cue::comma, Cue::filler, Cue::and_});
    const bool commands =
        cue.cue == Cue::list && opens && (cue.begin == 0 || is_a(next, {Cue::the, Cue::all, Cue::filler}));
    const bool has_meaning = Cues{Cue::filler, Cue::verb, Cue::list}.has(cue.cue) && cue.end == cue.begin + 1;
    if (cue.cue == Cue::volume || (cue.cue == Cue::sum && cue.end > cue.begin + 2)) {
      cue.cost = std::ranges::any_of(lattice.mentions,
                                     [&](const Mention& other) {
                                       return names_data(other) && other.begin >= cue.begin && other.end <= cue.end &&
                                              other.cost <= 2;
                                     })
                     ? 6
                     : 0;
    } else if (cue.cue > last_glue) {
      cue.cost = cheapest == 0 ? 1 : 0;
    } else if (cheapest == 0 && is_value) {
      cue.cost = ignoring_data;
    } else if (has_meaning && !commands) {
      // Leaving a word out must cost more than using it, but for a light verb that only faintly suggests a column.
      const bool is_light = cue.cue != Cue::filler && cheapest > 2 && !is_a(lattice.word(cue.begin), Cue::spending);
      cue.cost = cheapest == ignoring_data ? 1 : is_light ? 3 : std::max(ignoring_data, cheapest + 5);
    }
    const auto is_changing = [&](const Mention& other) {
      return other.kind == Mention::Kind::cue && Cues{Cue::growth, Cue::fall}.has(other.cue) &&
             other.begin == cue.begin && other.end > cue.end;
    };
    if (std::ranges::any_of(lattice.mentions, is_changing)) cue.cost += 2 * ignoring_data;
    // "Report" and "include" ask for something only at the start of a request, and "over budget" is a comparison.
    const Cues before_request{Cue::stop,    Cue::comma, Cue::filler, Cue::and_,     Cue::list, Cue::to,
                              Cue::did,     Cue::that,  Cue::chart,  Cue::bar,      Cue::line, Cue::the,
                              Cue::article, Cue::all,   Cue::what,   Cue::histogram};
    const bool is_astray = cue.cue == Cue::list && cue.begin > 0 && !is_a(lattice.word(cue.begin - 1), before_request);
    const bool compares = cue.cue == Cue::in && is_a(lattice.word(cue.begin), {Cue::greater, Cue::less}) &&
                          !is_a(next, {Cue::the, Cue::all, Cue::previous, Cue::this_}) &&
                          std::ranges::none_of(lattice.mentions, [&](const Mention& other) {
                            return other.begin == cue.end &&
                                   (other.kind == Mention::Kind::condition || other.kind == Mention::Kind::moment);
                          });
    if (is_astray || compares) cue.cost += 2 * ignoring_data;
    // "over" and "across" are glue only where they can be nothing more.
    const Cues stronger{Cue::greater, Cue::less,     Cue::across, Cue::by,      Cue::distribution, Cue::relationship,
                        Cue::fall,    Cue::contains, Cue::until,  Cue::at_most, Cue::count,        Cue::series};
    if (cue.cue <= last_glue && cue.cue != Cue::and_ && is_a(lattice.phrase(cue.begin, cue.end), stronger))
      cue.cost += 4;
  }
}

// Whether `best` leaves no room for `other`, which covers the same words.
bool displaces(const Mention& best, const Mention& other, const Catalog& catalog) {
  if (!names_data(best) || !names_data(other) || !other.expr->name.empty()) return false;
  if (best.kind != other.kind)
    return other.cost >= best.cost + (other.kind == Mention::Kind::thing ? 3
                                      : other.cost >= 5                  ? 1
                                                                         : 2) &&
           other.cost >= 3;
  if (best.expr->op != Op::rows || best.cost > 0 || &best == &other) return false;
  if (other.expr->op == Op::rows) return other.cost > 0;
  // With a table of customers at hand, "customers" are its rows, and not a column that refers to them.
  const ColumnFacts* column = catalog.column(other.expr);
  const auto target = column != nullptr ? catalog.paths().target(column->id) : std::nullopt;
  return column != nullptr && ((column->is_number() && other.cost == 0 && column->id.table != best.expr->column.table &&
                                !column->words.ends_with('s') && !column->is_money) ||
                               (target && target->table == best.expr->column.table) ||
                               (other.cost > 0 && !column->is_money && !(column->is_time() && other.verb)));
}

void drop_displaced(Lattice& lattice, const Catalog& catalog) {
  std::vector<Mention> kept;
  for (const Mention& mention : lattice.mentions) {
    const auto is_better = [&](const Mention& best) {
      return best.begin == mention.begin && best.end == mention.end && displaces(best, mention, catalog);
    };
    if (std::ranges::none_of(lattice.mentions, is_better)) kept.push_back(mention);
  }
  lattice.mentions = std::move(kept);
}

// "Paid in March" is about the date of payment, though Paid is a status too.
void favour_dates(Lattice& lattice, const Catalog& catalog) {
  for (Mention& value : lattice.mentions) {
    if (value.kind != Mention::Kind::condition) continue;
    const auto is_date = [&](const Mention& other) {
      return other.kind == Mention::Kind::thing && other.begin == value.begin && other.end == value.end &&
             catalog.is_time(other.expr);
    };
    const auto follows = [&](const Mention& other) {
      const bool is_timely = other.kind == Mention::Kind::moment ||
                             (other.kind == Mention::Kind::thing && other.expr->op == Op::period) ||
                             other.kind == Mention::Kind::periodic;
      return is_timely && other.begin >= value.end && other.begin <= value.end + 2;
    };
    if (std::ranges::any_of(lattice.mentions, is_date) && std::ranges::any_of(lattice.mentions, follows))
      value.cost += 5;
  }
}

// A weak match is no rival to a good one for the same words, and bounding the rivals bounds the search.
void prune(Lattice& lattice) {
  constexpr int margin = 4;
  constexpr std::size_t most_rivals = 12;
  const auto slot = [](const Mention& mention) { return std::tuple(mention.begin, mention.end, mention.kind); };
  std::ranges::stable_sort(lattice.mentions, {},
                           [&](const Mention& mention) { return std::pair(slot(mention), mention.cost); });
  std::vector<Mention> kept;
  std::size_t first = 0;
  for (Mention& mention : lattice.mentions) {
    if (kept.empty() || slot(kept[first]) != slot(mention)) first = kept.size();
    const auto rivals = std::span(kept).subspan(first);
    const bool repeats = mention.expr && std::ranges::any_of(rivals, [&](const Mention& rival) {
                           return same(rival.expr, mention.expr);
                         });
    const bool is_guess = mention.kind == Mention::Kind::thing && !rivals.empty() && rivals.front().cost == 0 &&
                          mention.cost >= 4 && rivals.front().expr->op == Op::column;
    const bool outdone =
        !rivals.empty() && (is_guess || mention.cost > rivals.front().cost + margin || rivals.size() == most_rivals);
    if (mention.kind == Mention::Kind::cue || !(repeats || outdone)) kept.push_back(std::move(mention));
  }
  lattice.mentions = std::move(kept);
}

void link_known(Lattice& lattice, const Catalog& catalog, const Definitions& definitions, const std::stop_token& stop) {
  lattice.mentions.clear();
  link_cues(lattice);
  link_literals(lattice);
  link_numbers(lattice);
  link_times(lattice);
  link_values(lattice, catalog);
  link_names(lattice, catalog);
  link_definitions(lattice, definitions);
  link_unlisted_values(lattice, catalog, stop);
}

}  // namespace

Lattice link(const std::string& question, const Catalog& catalog, const Definitions& definitions,
             const std::stop_token& stop) {
  Lattice lattice{.source = question, .tokens = tokenize(question)};
  link_known(lattice, catalog, definitions, stop);
  if (correct_spelling(lattice, catalog)) link_known(lattice, catalog, definitions, stop);
  prune(lattice);
  price_cues(lattice);
  favour_dates(lattice, catalog);
  drop_displaced(lattice, catalog);
  favour_named_tables(lattice);
  return lattice;
}

}  // namespace sleuth::plan
