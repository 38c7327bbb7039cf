// Words that ask for nothing where they stand: why the answer is wanted, how a chart should look, what not to filter
// by.
#include <algorithm>

#include "base/names.hpp"
#include "plan/link/linkers.hpp"

namespace sleuth::plan {
namespace {

void pass_over(Lattice& lattice, std::size_t begin, std::size_t end) {
  lattice.mentions.push_back({.begin = begin, .end = end, .cue = Cue::filler});
}

bool names_data(const Lattice& lattice, std::size_t begin, std::size_t end, int cost = 3) {
  return lattice.any([&](const Mention& other) {
    return other.names_data() && other.cost <= cost && other.begin < end && begin < other.end;
  });
}

bool ends_clause(const Lattice& lattice, std::size_t at) {
  return at == lattice.tokens.size() || is_a(lattice.word(at), {Cue::stop, Cue::comma});
}

// "For the annual report", "for my methods section".
void link_purposes(Lattice& lattice) {
  for (const auto& [begin, end] : lattice.spans(4)) {
    const bool fits = end >= begin + 3 && lattice.word(begin) == "for" && is_a(lattice.word(begin + 1), Cue::the) &&
                      is_a(lattice.tokens[end - 1].lemma, Cue::purpose) && (begin == 0 || ends_clause(lattice, end));
    const bool is_dated = lattice.any([&](const Mention& other) {
      return other.kind == Mention::Kind::moment && other.begin >= begin && other.end <= end;
    });
    if (fits && !is_dated && !names_data(lattice, begin, end)) pass_over(lattice, begin, end);
  }
}

// "Along the bottom", "as the height".
void link_looks(Lattice& lattice) {
  const bool is_drawn = lattice.any([](const Mention& one) {
    return (one.cue >= Cue::chart && one.cue <= Cue::histogram) || one.cue == Cue::series;
  });
  for (const auto& [begin, end] : lattice.spans(longest_phrase)) {
    const Cues cues = cues_of(lattice.phrase(begin, end));
    if ((cues.has(Cue::layout) || (is_drawn && cues.has(Cue::drawn))) && !names_data(lattice, begin, end, 2))
      pass_over(lattice, begin, end);
  }
}

// "Whatever its status" and ", any stage" lift a condition that was never set.
void link_lifted_conditions(Lattice& lattice, const Catalog& catalog) {
  for (const auto& [begin, end] : lattice.spans(3)) {
    const std::string phrase = lattice.phrase(begin, end);
    const bool is_bare = (phrase == "any" || phrase == "all") && lattice.word(begin - 1) == ",";
    if (!is_bare && !is_a(phrase, Cue::regardless)) continue;
    const std::size_t at = end + (is_a(lattice.word(end), Cue::the) ? 1 : 0);
    for (const Mention& noun : std::vector(lattice.mentions)) {
      const ColumnFacts* column = noun.kind == Mention::Kind::thing ? catalog.column(noun.expr) : nullptr;
      if (column == nullptr || noun.begin != at || !ends_clause(lattice, noun.end) ||
          (is_bare && !is_a(noun.text, Cue::stage)))
        continue;
      std::erase_if(lattice.mentions, [&](const Mention& one) { return one.begin >= begin && one.end <= noun.end; });
      pass_over(lattice, begin, noun.end);
    }
  }
}

// "The four regions", where there are four.
void link_known_counts(Lattice& lattice, const Catalog& catalog) {
  for (const Mention& number : std::vector(lattice.mentions)) {
    if (number.kind != Mention::Kind::number || !is_a(lattice.word(number.begin - 1), Cue::the)) continue;
    const auto has_so_many = [&](const Mention& noun) {
      const ColumnFacts* column = noun.begin == number.end && noun.plural ? catalog.column(noun.expr) : nullptr;
      return column != nullptr && column->is_text() && static_cast<double>(column->distinct()) == number.number;
    };
    if (lattice.any(has_so_many)) pass_over(lattice, number.begin, number.end);
  }
}

// "Over the three years", where the dates lie in three.
void link_whole_spans(Lattice& lattice, const Catalog& catalog) {
  if (catalog.tables().size() != 1 || catalog.table(0).times.size() != 1) return;
  const table::Stats& dates = catalog[catalog.table(0).times.front()].source->stats;
  const double years =
      std::strtod(dates.max.value_or("").c_str(), nullptr) - std::strtod(dates.min.value_or("").c_str(), nullptr) + 1;
  for (const Mention& number : std::vector(lattice.mentions)) {
    if (number.kind == Mention::Kind::number && number.number == years && number.begin >= 2 &&
        lattice.word(number.end) == "years" && is_a(lattice.word(number.begin - 1), {Cue::the, Cue::all}) &&
        is_a(lattice.word(number.begin - 2), Cue::across))
      pass_over(lattice, number.begin - 2, number.end + 1);
  }
}

// Sales are "net" anyway, where refunds stand among them as negative amounts.
void link_net(Lattice& lattice, const Catalog& catalog) {
  const auto is_signed = [&](const TableFacts& table) {
    return table.main_measure && catalog[*table.main_measure].least < 0 && table.find([](const ColumnFacts& column) {
      return column.has_word("net") || column.has_word("balance") || column.has_word_of(Cue::extra);
    }) == nullptr;
  };
  for (std::size_t at = 0; at + 1 < lattice.tokens.size(); ++at) {
    if (lattice.word(at) == "net" && base::is_one_of(lattice.word(at + 1), {"sales", "revenue", "takings"}) &&
        !names_data(lattice, at, at + 1) && std::ranges::all_of(catalog.tables(), is_signed))
      pass_over(lattice, at, at + 1);
  }
}

// "The five cheapest, cheapest first" are in that order anyway.
void link_repeated_orders(Lattice& lattice) {
  for (std::size_t at = 2; at + 1 < lattice.tokens.size(); ++at) {
    if (lattice.word(at - 1) != "," || lattice.word(at + 1) != "first" || !ends_clause(lattice, at + 2)) continue;
    const std::string_view word = lattice.word(at);
    const auto says_it = [&](const Token& token) {
      return token.text == word || (token.text == "top" && word == "best");
    };
    if (!word.ends_with("est") && word != "worst") continue;
    if (std::ranges::any_of(std::span(lattice.tokens).first(at), says_it)) pass_over(lattice, at, at + 2);
  }
}

// "Break the sales down by region".
void link_parted_verbs(Lattice& lattice) {
  const auto verb = std::ranges::find(lattice.tokens, "break", &Token::text);
  const auto particle = std::ranges::find(verb, lattice.tokens.end(), "down", &Token::text);
  const auto at = static_cast<std::size_t>(particle - lattice.tokens.begin());
  if (particle == lattice.tokens.end() || (lattice.word(at + 1) != "by" && lattice.word(at + 1) != "per")) return;
  const auto start = static_cast<std::size_t>(verb - lattice.tokens.begin());
  pass_over(lattice, start, start + 1);
  pass_over(lattice, at, at + 1);
}

// The stock "at the end of June" is June's last count.
void link_ends_of_periods(Lattice& lattice, const Catalog& catalog) {
  const auto is_snapshot = [&](const Mention& one) {
    const ColumnFacts* column = one.cost <= 3 ? catalog.column(one.expr) : nullptr;
    return column != nullptr && column->is(Role::measure) && column->meaning.additivity == Additivity::snapshot &&
           !catalog.table(column->id.table).key && catalog.table(column->id.table).count(Role::date) == 1;
  };
  for (std::size_t at = 1; at + 2 < lattice.tokens.size(); ++at) {
    const auto is_period = [&](const Mention& one) { return one.kind == Mention::Kind::moment && one.begin == at + 2; };
    if (lattice.phrase(at - 1, at + 2) != "the end of" || !lattice.any(is_snapshot) || !lattice.any(is_period))
      continue;
    std::erase_if(lattice.mentions, [&](const Mention& one) { return one.begin == at && one.end == at + 1; });
    pass_over(lattice, at, at + 2);
  }
}

}  // namespace

void link_asides(Lattice& lattice, const Catalog& catalog) {
  link_purposes(lattice);
  link_looks(lattice);
  link_lifted_conditions(lattice, catalog);
  link_known_counts(lattice, catalog);
  link_whole_spans(lattice, catalog);
  link_net(lattice, catalog);
  link_repeated_orders(lattice);
  link_parted_verbs(lattice);
  link_ends_of_periods(lattice, catalog);
}

}  // namespace sleuth::plan
