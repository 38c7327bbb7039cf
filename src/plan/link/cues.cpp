// The general words, and what each can be where it stands.
#include <algorithm>

#include "base/names.hpp"
#include "card/inflect.hpp"
#include "plan/link/linkers.hpp"

namespace sleuth::plan {
namespace {

bool opens_question(const Lattice& lattice, std::size_t at) {
  const std::string_view before = lattice.word(at - 1);
  const bool is_new_clause = before == "," && lattice.word(at) == "who" &&
                             is_a(lattice.word(at + 1), {Cue::is, Cue::did, Cue::has, Cue::verb});
  return at == 0 || is_new_clause || is_a(before, {Cue::stop, Cue::list, Cue::filler});
}

// "Table" and "value" are padding in "the table" and "price values", and things of their own in "how many tables".
bool is_asked_about(const Lattice& lattice, std::size_t at) {
  if (!is_a(lattice.tokens[at].lemma, Cue::husk) || is_a(lattice.word(at + 1), {Cue::of, Cue::for_})) return false;
  const std::string_view before = lattice.word(at - 1);
  const bool is_counted = before == "many" || (before == "of" && is_a(lattice.word(at - 2), Cue::count));
  return is_counted || is_a(before, {Cue::most, Cue::least, Cue::which, Cue::distinct, Cue::none, Cue::per});
}

// In "how many employees travel" the verb is all that is asked; in "how far did they travel" it is not.
bool is_sole_predicate(const Lattice& lattice, std::size_t at) {
  const std::string_view word = lattice.word(at);
  const auto is_form = [&](std::string_view verb) {
    return word == verb || card::stem(lattice.tokens[at].lemma) == card::stem(verb);
  };
  const bool is_last = at + 1 == lattice.tokens.size() || is_a(lattice.word(at + 1), {Cue::stop, Cue::comma, Cue::per});
  const auto is_auxiliary = [](const Token& token) { return is_a(token.text, {Cue::is, Cue::did}); };
  return is_last && (word.ends_with("ing") || std::ranges::any_of(wordings(Cue::pursuit), is_form)) &&
         std::ranges::none_of(std::span(lattice.tokens).first(at), is_auxiliary);
}

// "On hold", "the score", "which work": the word is a noun there.
bool stands_as_noun(const Lattice& lattice, std::size_t at) {
  const std::string_view before = lattice.word(at - 1);
  const std::string_view word = lattice.word(at);
  if (card::is_past(word) || word.ends_with("ing") || word.ends_with('n') ||
      base::is_one_of(word, {"has", "have", "had"}))
    return false;
  if (before == "and" && lattice.word(at + 1) == "of") return true;
  return base::is_one_of(before, {"a", "an", "the", "of", "in", "on", "at", "per", "our", "my", "their"}) ||
         (before == "many" && is_a(lattice.word(at + 1), Cue::did)) ||
         (at == 1 && before == "which" && !word.ends_with('s'));
}

// "The last school on the list" is the last row, whatever its date.
bool speaks_of_row_order(const Lattice& lattice, std::size_t from) {
  for (std::size_t at = from; at < lattice.tokens.size(); ++at) {
    const bool is_place =
        is_a(lattice.word(at - 1), Cue::the) && base::is_one_of(lattice.word(at), {"list", "chart", "table"});
    if (is_place || lattice.word(at) == "listed") return true;
  }
  return false;
}

// "Which brings in the most" asks for money, and not for a count.
bool earns_most(const Lattice& lattice, std::size_t begin, std::size_t end) {
  const std::size_t object =
      end + (is_a(lattice.phrase(begin, std::min(end + 1, lattice.tokens.size())), Cue::earning) ? 1 : 0);
  const std::size_t degree = object + (lattice.word(object) == "the" ? 1 : 0);
  const std::string_view after = lattice.word(degree + 1);
  return is_a(lattice.phrase(begin, end), Cue::earning) &&
         is_a(lattice.word(degree), {Cue::most, Cue::least, Cue::more}) &&
         (after.empty() || is_a(after, {Cue::stop, Cue::comma, Cue::in, Cue::for_, Cue::per}));
}

// "I need" asks; "bills that need approval" and "have to send" tell what has not been done.
bool tells_of_duty(const Lattice& lattice, std::size_t begin, const std::string& phrase) {
  if (phrase == "to") return base::is_one_of(lattice.word(begin - 1), {"have", "has", "still", "left"});
  const bool is_request =
      lattice.word(begin - 1) == "just" || lattice.word(begin - 1) == "i" || phrase.starts_with("i ");
  if (!phrase.contains("need") || (is_request && lattice.word(begin - 1) != "do")) return false;
  while (begin > 0 && is_a(lattice.word(begin - 1), {Cue::filler, Cue::did})) --begin;
  return begin > 0 && !is_a(lattice.word(begin - 1), {Cue::stop, Cue::comma, Cue::and_});
}

// In "which book is longest, and who wrote it", that is a second question.
bool asks_again(const Lattice& lattice, std::size_t at) {
  const auto is_relative = [](const Token& token) { return base::is_one_of(token.text, {"who", "that", "whose"}); };
  return lattice.word(at) == "who" && lattice.word(at - 1) == "and" &&
         std::ranges::none_of(std::span(lattice.tokens).first(at), is_relative);
}

// What a word's neighbours rule out.
Cues ruled_out(const Lattice& lattice, std::size_t begin, std::size_t end, const std::string& phrase) {
  const std::string_view before = lattice.word(begin - 1);
  // "This past December" and "what we got through in May" have no open end.
  if (phrase == "past" && is_a(before, Cue::the)) return Cue::after;
  if (is_a(phrase, Cue::until) && phrase.starts_with("thr") && is_a(before, {Cue::verb, Cue::has})) return Cue::until;
  if ((phrase == "let" && begin > 0 && !is_a(before, {Cue::stop, Cue::comma}) && before != "please") ||
      (phrase == "just the number" && lattice.word(end) == "of") ||
      (phrase.starts_with("thank") && is_a(before, {Cue::the, Cue::article})))
    return Cue::filler;
  if ((phrase.starts_with("count") && lattice.word(end) == "as") ||
      (phrase == "number" && lattice.word(end).starts_with("one")))
    return Cue::count;
  if (phrase == "how many" && is_a(lattice.word(end), Cue::currency)) return Cue::count;
  // What is "live" or "running" is under way.
  if (phrase == "live" && is_a(before, Cue::is)) return Cue::verb;
  if (phrase == "running" && (is_a(before, Cue::is) || before == "we" || end == lattice.tokens.size()))
    return Cue::running;
  // "Loan-to-value" is one name.
  const bool is_hyphenated = phrase == "to" && begin > 0 && lattice.source[lattice.tokens[begin].begin - 1] == '-' &&
                             lattice.tokens[begin - 1].kind == Token::Kind::word;
  return is_hyphenated && is_a(lattice.word(end), Cue::filler) ? Cue::to : Cues();
}

Cues cues_in_place(const Lattice& lattice, std::size_t begin, std::size_t end) {
  const std::string phrase = lattice.phrase(begin, end);
  Cues cues = cues_of(phrase);
  // At the start, "who" and "where" ask; the "least" of "at least" ranks nothing; a last "each" says nothing new.
  if (cues.has({Cue::who, Cue::where, Cue::when}) && opens_question(lattice, begin))
    cues.remove({Cue::that, Cue::with});
  if (asks_again(lattice, begin)) return {};
  cues.remove(ruled_out(lattice, begin, end, phrase));
  if (tells_of_duty(lattice, begin, phrase)) cues.remove({Cue::filler, Cue::to});
  // What a boat can carry is not what it has carried.
  if (phrase == "can" && is_a(lattice.word(end), {Cue::the, Cue::has})) cues.remove(Cue::did);
  if (end == begin + 1 && is_asked_about(lattice, begin)) cues.remove({Cue::filler, Cue::list});
  if (end == begin + 1 && cues.has(Cue::verb) && is_sole_predicate(lattice, begin)) cues.remove(Cue::verb);
  if ((end == begin + 1 && stands_as_noun(lattice, begin)) || earns_most(lattice, begin, end))
    cues.remove({Cue::verb, Cue::has});
  const bool opens = begin == 0 || is_a(lattice.word(begin - 1), {Cue::stop, Cue::filler, Cue::to}) ||
                     is_a(lattice.word(end), {Cue::the, Cue::all});
  if (phrase == "name" && (!opens || lattice.word(begin - 1) == "the")) cues.remove(Cue::list);
  if (phrase == "called" && (end == lattice.tokens.size() || is_a(lattice.word(end), Cue::stop)) &&
      is_a(lattice.word(0), Cue::what))
    cues.add(Cue::filler);
  // "Who passed everything" is about all of each one's rows.
  if (phrase == "everything" && card::is_past(lattice.word(begin - 1))) cues.remove(Cue::filler);
  if (phrase == "state" && lattice.word(begin - 1) == "the" && lattice.word(end) == "of") cues.remove(Cue::list);
  if (phrase.size() == 1 && phrase != "i" && base::is_one_of(lattice.word(begin - 1), {"a", "an"}))
    cues.remove({Cue::filler, Cue::with, Cue::is, Cue::versus});
  if (phrase == "last" &&
      is_a(lattice.phrase(end, std::min(end + 2, lattice.tokens.size())), {Cue::greater, Cue::less}))
    cues.remove(Cue::last);
  // "The from and to" are columns, and "what number" counts nothing.
  if ((phrase == "from" || phrase == "to") && base::is_one_of(lattice.word(begin - 1), {"the", "whose", ",", "and"}) &&
      base::is_one_of(lattice.word(end), {",", "and", "is", "of"}))
    cues.remove({Cue::from, Cue::to});
  if (phrase == "number" && lattice.word(begin - 1) == "what" && lattice.word(end) != "of") cues.remove(Cue::count);
  if (phrase == "how" && lattice.word(end) == "to") cues.remove(Cue::what);
  // "The most in one day".
  if (phrase == "one" && is_a(lattice.word(begin - 1), Cue::in) &&
      base::is_one_of(lattice.word(end), {"day", "week", "month"}))
    cues.add(Cue::article);
  if ((phrase == "yet" && lattice.word(end) == "to") ||
      (phrase == "us" && base::is_one_of(lattice.word(begin - 1), {"the", "did", "do", "many", "in"})))
    cues.remove(Cue::filler);
  if (cues.has({Cue::first, Cue::last}) && speaks_of_row_order(lattice, begin - (begin > 0 ? 1 : 0)))
    cues.remove({Cue::first, Cue::last});
  // "The first day of the month" is no ranking.
  if (unit_named(lattice.word(end)) && lattice.word(end + 1) == "of" &&
      is_a(lattice.word(end + 2), {Cue::the, Cue::article, Cue::each}) && unit_named(lattice.word(end + 3)))
    cues.remove({Cue::first, Cue::last});
  if (phrase.ends_with(" out") && lattice.word(end) == "of") cues.remove(Cue::list);
  // Only time is spent without a figure in money.
  const auto is_time = [](const Token& token) {
    return token.lemma == "time" || (unit_named(token.lemma) && token.lemma != token.text);
  };
  if (is_a(phrase, Cue::spending) && std::ranges::none_of(lattice.tokens, is_time)) cues.remove(Cue::verb);
  if (phrase == "overall" && (lattice.word(begin - 1) == "and" || lattice.word(end) == "and")) cues.remove(Cue::filler);
  if (phrase == "also" && is_a(lattice.word(end), Cue::verb)) cues.remove(Cue::filler);
  if (base::is_one_of(lattice.word(begin - 1), {"many", "much"}))
    cues.remove({Cue::more, Cue::fewer, Cue::higher, Cue::lower});
  if (lattice.word(begin - 1) == "many") cues.remove(cue_range(Cue::chart, Cue::histogram));
  if (lattice.word(begin - 1) == "at") cues.remove({Cue::most, Cue::least});
  // "On the chart" asks for none, and "the rank of" sorts nothing.
  if (is_a(lattice.word(begin - 1), Cue::the) && is_a(lattice.word(begin - 2), {Cue::in, Cue::to}) &&
      phrase == "chart" && !is_a(lattice.word(0), {Cue::list, Cue::chart}))
    cues = Cue::filler;
  // "The largest order by weight" is an order.
  if (first_word(phrase) == "order" &&
      is_a(lattice.word(begin - 1), {Cue::highest, Cue::lowest, Cue::top, Cue::first, Cue::last}))
    cues.remove(Cue::sort);
  if (phrase == "rank" && lattice.word(begin - 1) == "the" && lattice.word(end) == "of") cues.remove(Cue::rank);
  if (phrase == "each" && (end == lattice.tokens.size() || is_a(lattice.word(end), Cue::stop) ||
                           base::is_one_of(lattice.word(end), {"occur", "occurs", "appear", "appears"})))
    cues.add(Cue::filler);
  return cues;
}

}  // namespace

void link_cues(Lattice& lattice) {
  for (const auto& [begin, end] : lattice.spans(longest_phrase)) {
    if (lattice.tokens[begin].quote != 0 || lattice.tokens[end - 1].quote != 0) continue;
    const Cues cues = cues_in_place(lattice, begin, end);
    for (int index = 0; !cues.empty() && index <= static_cast<int>(last_part); ++index) {
      const auto cue = static_cast<Cue>(index);
      if (cues.has(cue)) lattice.mentions.push_back({.begin = begin, .end = end, .cue = cue});
    }
  }
}

}  // namespace sleuth::plan
