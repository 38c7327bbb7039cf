// The values of text columns: as they stand, by another name, in part, or by their initials.
#include "card/values.hpp"

#include <algorithm>
#include <map>

#include "base/names.hpp"
#include "base/text.hpp"
#include "card/inflect.hpp"
#include "plan/link/linkers.hpp"

namespace sleuth::plan {
namespace {

using Found = std::map<ColumnId, std::vector<std::string>>;

constexpr std::size_t most_value_tokens = 12;  // In tokens.

bool is_general(const Lattice& lattice, Span span) { return is_grammatical(lattice.phrase(span.begin, span.end)); }

bool is_name(const Lattice& lattice, std::size_t at) {
  return (lattice.tokens[at].capital && at > 0) || lattice.tokens[at].quote != 0 || !card::is_english(lattice.word(at));
}

bool is_blank(const Lattice& lattice, std::size_t at) {
  return phrase_key(std::span(lattice.tokens).subspan(at, 1)).empty();
}

// The punctuation that closes a quotation belongs to its value: "Mamma Mia!".
std::size_t quoted_end(const Lattice& lattice, Span span) {
  const int quote = lattice.tokens[span.end - 1].quote;
  std::size_t end = span.end;
  const auto is_quoted = [&] {
    return quote != 0 && end < lattice.tokens.size() && lattice.tokens[end].quote == quote;
  };
  while (is_quoted() && is_blank(lattice, end)) ++end;
  return is_quoted() ? span.end : end;
}

void add(Lattice& lattice, const Catalog& catalog, Span span, const Found& found, int cost) {
  const Token& first = lattice.tokens[span.begin];
  const std::string phrase = lattice.phrase(span.begin, span.end);
  for (const auto& [column, values] : found) {
    Exprs args{column_expr(column)};
    for (const std::string& value : values) add_new(args, text_expr(value));
    std::ranges::sort(args, {}, &Node::text);
    // "IT", "OR" and "A" are values where they are typed as such; "it", "or" and "a" are not.
    const bool marked = first.quote != 0 || (first.shouted && (phrase.size() > 1 || span.begin > 0) && phrase != "i");
    const bool slight =
        (phrase.size() <= 2 && (phrase.size() == 1 || is_general(lattice, span))) ||
        (phrase.size() <= 4 && phrase != "plus" &&
         is_a(phrase, {Cue::yes, Cue::no, Cue::all, Cue::none, Cue::and_, Cue::for_, Cue::is, Cue::the}));
    // "The first season" is not one with a position of 1st.
    const bool ranks = is_a(phrase, {Cue::first, Cue::last, Cue::top, Cue::best, Cue::most, Cue::least}) &&
                       !is_name(lattice, span.begin) && (phrase != "final" || span.end < lattice.tokens.size());
    // In a table of towns, "the town" is a row, though Town be a status too.

    const std::string& noun = catalog.table(column.table).noun;
    if (noun == lattice.lemmas(span.begin, span.end) && !is_a(noun, Cue::money) && !is_name(lattice, span.begin))
      continue;
    const bool numeric = first.kind == Token::Kind::number && span.end == span.begin + 1;
    lattice.mentions.push_back({.kind = Mention::Kind::condition,
                                .begin = span.begin,
                                .end = quoted_end(lattice, span),
                                .cost = cost,
                                .expr = make(Op::one_of, std::move(args)),
                                .text = lattice.lemmas(span.begin, span.end),
                                .verb = card::is_past(phrase) || (cost > 0 && is_a(phrase, Cue::deed)),
                                .needs_column = catalog[column].is(Role::flag) || (slight && !marked) || ranks ||
                                                (numeric && phrase.size() < 4 && first.quote == 0)});
  }
}

Found listed(const Catalog& catalog, std::string_view key) {
  Found found;
  const auto key_of = [](const auto& entry) { return std::string_view(entry.first); };
  for (const auto& [own, value] : std::ranges::equal_range(catalog.values(), key, {}, key_of))
    found[value.column].push_back(*value.text);
  return found;
}

// "CA" is Canada in a column of countries, and California in one of states.
Found by_alias(const Lattice& lattice, const Catalog& catalog, Span span, const std::string& key) {
  Found found;
  if (key.size() <= 3 && is_general(lattice, span) && !lattice.tokens[span.begin].shouted) return found;
  // An exam that was "sat" was not on a Saturday.
  if (base::is_one_of(key, {"sat", "sun", "wed"}) && !lattice.tokens[span.begin].capital &&
      !is_a(lattice.word(span.begin - 1), {Cue::in, Cue::and_, Cue::or_}))
    return found;
  const auto take = [&](std::string_view alias, bool country) {
    for (auto& [column, values] : listed(catalog, alias)) {
      const ColumnFacts& facts = catalog[column];
      const bool of_states = facts.has_word("state") || facts.has_word("province");
      const bool of_countries = facts.has_word("country") || facts.has_word("nationality");
      const bool of_sexes = facts.has_word("sex") || facts.has_word("gender");
      if (alias.size() == 1 && !of_sexes) continue;
      const bool names_state = !country && is_place(key) && aliases(key).size() == 1;
      if (alias.size() == 2 && (country ? of_states : names_state && of_countries)) continue;
      found[column].append_range(values);
    }
  };
  std::vector<std::string_view> names{key};
  for (const std::string_view alias : aliases(key)) {
    take(alias, false);
    if (alias.size() > 3) names.push_back(alias);
  }
  for (const std::string_view name : names) {
    if (name.size() <= 3 && card::is_english(name) && !lattice.tokens[span.begin].shouted) continue;
    for (const std::string_view alias : country_aliases(name)) take(alias, true);
  }
  return found;
}

std::string initials(const std::vector<std::string>& words) {
  std::string letters;
  for (const std::string& word : words) letters += word.substr(0, 1);
  return letters;
}

// What it costs to take `said` for a value with these words, if it can be.
std::optional<int> resemblance(const std::vector<std::string>& said, const std::vector<std::string>& value,
                               bool shouted, bool is_name) {
  if (said.size() == value.size()) {
    const auto related = [](const std::string& one, const std::string& other) {
      return one == other || (card::stem(one) == card::stem(other) && card::trusts_stem(one, other, card::stem(one)) &&
                              card::is_english(one) && !is_a(one, Cue::unstemmed) && !is_a(other, Cue::unstemmed));
    };
    return std::ranges::equal(said, value, related) ? std::optional(2) : std::nullopt;
  }
  if (base::join(said, "") == base::join(value, "")) return 1;
  if (said.size() == 1 && value.size() > 1 && said[0] == initials(value) && (shouted || !card::is_english(said[0])))
    return 3;
  const auto part = std::ranges::search(value, said);
  if (part.empty() || value.size() > said.size() + 2 || (part.begin() != value.begin() && part.end() != value.end())) {
    return std::nullopt;
  }
  int cost = 2;
  for (const std::string& word : value) {
    if (std::ranges::contains(said, word)) continue;
    if (is_a(word, Cue::spoiler)) return std::nullopt;
    if (!is_a(word, Cue::value_filler)) cost = 5;
  }
  // "Entire homes" are "Entire home/apt".
  if (said.size() > 1 && value.size() == said.size() + 1 && is_a(said.front(), Cue::filler) &&
      part.begin() == value.begin())
    return 1;
  // A surname stands for its bearer, but "ship" is not "Museum ship".
  return cost == 2 || is_name ? std::optional(cost) : std::nullopt;
}

// A quick test that every resemblance passes.
bool may_resemble(const std::vector<std::string>& said, std::string_view key) {
  const std::string& first = said.front();
  if (key.ends_with(said.back())) return true;
  if (key.empty() || key[0] != first[0]) return false;
  const bool may_be_initials = said.size() == 1 && std::ranges::count(key, ' ') + 1 == std::ssize(first);
  return may_be_initials || key.find(' ') == 1 || key.starts_with(std::string_view(first).substr(0, 2));
}

// Only a column in which one value alone resembles the words is taken. Words that are near very many resemble none.
void link_resembling(Lattice& lattice, const Catalog& catalog, Span span) {
  constexpr std::size_t most_compared = 1500;
  std::vector<std::string> said = base::split(lattice.lemmas(span.begin, span.end), ' ');
  // People "mow the lawn", where a list says "mow lawn".
  if (said.size() == 3 && is_a(said[1], {Cue::the, Cue::article})) said.erase(said.begin() + 1);
  std::vector<const std::pair<std::string, ListedValue>*> candidates;
  for (const auto& entry : catalog.values()) {
    if (may_resemble(said, entry.first)) candidates.push_back(&entry);
    if (candidates.size() > most_compared) return;
  }
  std::map<ColumnId, std::vector<std::pair<int, const std::string*>>> near;
  for (const auto* entry : candidates) {
    const auto cost = resemblance(said, base::split(entry->first, ' '), lattice.tokens[span.begin].shouted,
                                  is_name(lattice, span.begin));
    if (cost) near[entry->second.column].emplace_back(*cost, entry->second.text);
  }
  for (auto& [column, values] : near) {
    std::ranges::sort(values);
    const bool stands_out = values.size() == 1 || values[0].first < values[1].first;
    // Among many names, some will have any initials.
    const bool is_chance = values[0].first == 3 && !catalog[column].is(Role::category);
    if (stands_out && !is_chance) add(lattice, catalog, span, {{column, {*values[0].second}}}, values[0].first);
  }
}

// Those that neither start nor end with punctuation.
std::vector<Span> spans_of(const Lattice& lattice) {
  std::vector<Span> spans = lattice.spans(most_value_tokens);
  std::erase_if(spans, [&](Span span) { return is_blank(lattice, span.begin) || is_blank(lattice, span.end - 1); });
  return spans;
}

}  // namespace

void link_values(Lattice& lattice, const Catalog& catalog) {
  for (const Span span : spans_of(lattice)) {
    const std::string key = phrase_key(std::span(lattice.tokens).subspan(span.begin, span.end - span.begin));
    // "In days" is a unit, though Day be a shift.
    if (lattice.word(span.begin - 1) == "in" && unit_named(key) && lattice.word(span.begin) != key) continue;
    const Found exact = listed(catalog, key);
    add(lattice, catalog, span, exact, 0);
    Found other = by_alias(lattice, catalog, span, key);
    std::erase_if(other, [&](const auto& entry) { return exact.contains(entry.first); });
    // "Women" are those whose sex is female as much as those of any column that says "woman".
    add(lattice, catalog, span, other, key == "woman" || key == "man" ? 0 : 1);
    const auto is_plain = [&](std::size_t at) {
      return lattice.tokens[at].kind == Token::Kind::word && lattice.word(at).size() > 1 &&
             !is_general(lattice, {at, at + 1});
    };
    // Where there is a table of deliveries, those are its rows and not the ones that were delivered.
    const auto is_its_name = [&](const TableFacts& table) {
      return catalog.tables().size() > 1 && table.noun.ends_with(key);
    };
    if (std::ranges::any_of(catalog.tables(), is_its_name)) continue;
    // The "entire" of "entire homes" is no padding, where a value is "Entire home/apt".
    const bool is_padded = span.end == span.begin + 2 && lattice.word(span.begin).size() > 4 &&
                           is_a(lattice.word(span.begin), Cue::filler);
    const bool is_short = span.end - span.begin <= 3 && (is_plain(span.begin) || is_padded) && is_plain(span.end - 1);
    if (exact.empty() && other.empty() && is_short) link_resembling(lattice, catalog, span);
  }
}

void link_unlisted_values(Lattice& lattice, const Catalog& catalog, const std::stop_token& stop) {
  const auto is_unlisted = [](const ColumnFacts& column) {
    return column.is_text() && (column.source->stats.values.empty() || column.source->stats.from_sample);
  };
  if (std::ranges::none_of(catalog.tables(),
                           [&](const TableFacts& table) { return std::ranges::any_of(table.columns, is_unlisted); })) {
    return;
  }
  std::vector<bool> doubtful;
  for (std::size_t at = 0; at < lattice.tokens.size(); ++at) {
    const Token& token = lattice.tokens[at];
    const bool plain = std::ranges::any_of(lattice.mentions, [&](const Mention& mention) {
      const bool names_data = mention.kind != Mention::Kind::cue && mention.kind != Mention::Kind::number;
      const bool marked = token.quote != 0 || (token.capital && at > 0 && token.text != "i") ||
                          (token.kind == Token::Kind::number && token.text.size() > 4);
      return mention.begin <= at && at < mention.end && mention.cost <= 4 && (names_data || !marked);
    });
    const bool in_code = token.kind == Token::Kind::number && at > 0 && lattice.tokens[at - 1].shouted &&
                         token.begin <= lattice.tokens[at - 1].end + 1 && token.text.size() > 1;
    doubtful.push_back(!plain || in_code);
  }
  std::vector<Span> spans = spans_of(lattice);
  std::erase_if(spans, [&](Span span) {
    return !std::ranges::contains(doubtful.begin() + static_cast<long>(span.begin),
                                  doubtful.begin() + static_cast<long>(span.end), true);
  });
  std::vector<std::string> phrases;
  for (const Span span : spans) {
    std::string typed = lattice.typed(span.begin, span.end);
    if (typed.ends_with("'s")) typed.resize(typed.size() - 2);
    if (std::ranges::count(typed, '(') > std::ranges::count(typed, ')')) typed += ')';
    phrases.push_back(std::move(typed));
  }
  if (phrases.empty()) return;
  std::map<std::size_t, Found> found;
  for (const card::ValueMatch& match : card::find_values(catalog.dataset(), phrases, stop)) {
    if (is_unlisted(catalog[match.column])) found[match.phrase][match.column].push_back(match.value);
  }
  for (const auto& [phrase, values] : found) add(lattice, catalog, spans[phrase], values, 0);
}

void link_introductions(Lattice& lattice, const Catalog& catalog) {
  for (std::size_t at = 0; at < lattice.tokens.size(); ++at) {
    const auto is_introduced = [&](const Mention& value) {
      const bool is_near = value.begin > at && value.begin <= at + 2 && value.kind == Mention::Kind::condition;
      const ColumnFacts* column =
          is_near && value.expr->op == Op::one_of ? catalog.column(value.expr->args[0]) : nullptr;
      return column != nullptr && value.names_data() && !column->names.empty() &&
             column->names.front().words.front().stem == card::stem(lattice.tokens[at].lemma);
    };
    if (!lattice.covers(at) && lattice.any(is_introduced))
      lattice.mentions.push_back({.begin = at, .end = at + 1, .cue = Cue::verb});
    if (lattice.covers(at)) continue;
    for (Mention value : std::vector(lattice.mentions)) {
      const bool is_before = value.end == at && value.kind == Mention::Kind::condition && value.expr->op == Op::one_of;
      const ColumnFacts* column = is_before ? catalog.column(value.expr->args[0]) : nullptr;
      if (column == nullptr || !column->words.starts_with(lattice.tokens[at].lemma + " ") ||
          !is_a(last_word(column->words), Cue::sorting))
        continue;
      value.end = at + 1;
      lattice.mentions.push_back(std::move(value));
    }
  }
}

void link_merchants(Lattice& lattice, const Catalog& catalog) {
  for (std::size_t at = 1; at < lattice.tokens.size(); ++at) {
    const std::string_view before = lattice.word(at - 1);
    const bool is_party = before == "at" || (is_a(before, {Cue::in, Cue::to, Cue::from}) && is_name(lattice, at));
    if (!is_party || lattice.word(at).size() < 4 || lattice.covers(at)) continue;
    for (const TableFacts& table : catalog.tables()) {
      for (const ColumnFacts& column : table.columns) {
        if (!table.main_measure || !column.is_text() || !is_a(column.words, Cue::narrative)) continue;
        const Expr search = make(Op::contains, {column_expr(column.id), text_expr(lattice.typed(at, at + 1))});
        lattice.mentions.push_back({.kind = Mention::Kind::condition, .begin = at, .end = at + 1, .expr = search});
      }
    }
  }
}

}  // namespace sleuth::plan
