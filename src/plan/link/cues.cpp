// The general words, and what it costs to take each as no more than that.
#include <algorithm>

#include "card/inflect.hpp"
#include "plan/link/linkers.hpp"

namespace sleuth::plan {
namespace {

constexpr int ignoring_data = 9;  // Taking for glue a word that names a column or a value.
constexpr int out_of_place = 18;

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
  return is_last && std::ranges::any_of(wordings(Cue::pursuit), is_form) &&
         std::ranges::none_of(std::span(lattice.tokens).first(at), is_auxiliary);
}

Cues cues_in_place(const Lattice& lattice, std::size_t begin, std::size_t end) {
  const std::string phrase = lattice.phrase(begin, end);
  Cues cues = cues_of(phrase);
  // At the start, "who" and "where" ask; the "least" of "at least" ranks nothing; a last "each" says nothing new.
  if (cues.has({Cue::who, Cue::where, Cue::when}) && opens_question(lattice, begin))
    cues.remove({Cue::that, Cue::with});
  if (end == begin + 1 && is_asked_about(lattice, begin)) cues.remove({Cue::filler, Cue::list});
  if (end == begin + 1 && cues.has(Cue::verb) && is_sole_predicate(lattice, begin)) cues.remove(Cue::verb);
  // Only time is spent without a figure in money.
  const auto is_time = [](const Token& token) { return token.lemma == "time" || unit_named(token.lemma); };
  if (is_a(phrase, Cue::spending) && std::ranges::none_of(lattice.tokens, is_time)) cues.remove(Cue::verb);
  if (phrase == "also" && is_a(lattice.word(end), Cue::verb)) cues.remove(Cue::filler);
  if (lattice.word(begin - 1) == "at") cues.remove({Cue::most, Cue::least});
  if (phrase == "each" && (end == lattice.tokens.size() || is_a(lattice.word(end), Cue::stop))) cues.add(Cue::filler);
  return cues;
}

// The best match with the tables among the cue's words, or among all of them together if `whole`.
const Mention* data_within(const Lattice& lattice, const Mention& cue, bool whole) {
  const Mention* best = nullptr;
  for (const Mention& other : lattice.mentions) {
    const bool fits =
        whole ? other.begin == cue.begin && other.end == cue.end : other.begin >= cue.begin && other.end <= cue.end;
    if (fits && other.names_data() && (best == nullptr || other.cost < best->cost)) best = &other;
  }
  return best;
}

int operator_cost(const Lattice& lattice, const Mention& cue) {
  // "The total amount of invoices" counts them only where no column is the amount; "colour" likewise.
  const bool hides_column = cue.cue == Cue::volume || (cue.cue == Cue::series && cue.end == cue.begin + 1) ||
                            (cue.cue == Cue::sum && cue.end > cue.begin + 2);
  const Mention* data = data_within(lattice, cue, !hides_column);
  if (data == nullptr) return 0;
  return hides_column ? (data->cost <= 2 ? 6 : 0) : (data->cost == 0 ? 1 : 0);
}

bool is_command(const Lattice& lattice, const Mention& cue) {
  const bool opens = is_a(lattice.word(cue.begin - 1), {Cue::stop, Cue::comma, Cue::filler, Cue::and_});
  return cue.cue == Cue::list &&
         (cue.begin == 0 || (opens && is_a(lattice.word(cue.end), {Cue::the, Cue::all, Cue::filler})));
}

// Leaving a word out costs more than using it, but for a light verb that only faintly suggests a column.
int skipping_cost(const Lattice& lattice, const Mention& cue) {
  const Mention* data = data_within(lattice, cue, false);
  if (data != nullptr && data->cost == 0 && data->kind == Mention::Kind::condition) return ignoring_data;
  // "Came in" is how people say Inbound.
  const auto is_value_phrase = [&](const Mention& other) {
    return other.kind == Mention::Kind::condition && other.names_data() && other.cost <= 1 &&
           other.begin <= cue.begin && cue.end <= other.end;
  };
  if (Cues{Cue::verb, Cue::list}.has(cue.cue) && lattice.any(is_value_phrase)) return ignoring_data;
  const bool has_meaning = Cues{Cue::filler, Cue::verb, Cue::list}.has(cue.cue) && cue.end == cue.begin + 1;
  if (!has_meaning || is_command(lattice, cue)) return 0;
  if (data == nullptr) return 1;
  const bool is_light = cue.cue != Cue::filler && data->cost > 2 && !is_a(lattice.word(cue.begin), Cue::spending);
  return is_light ? 3 : std::max(ignoring_data, data->cost + 5);
}

// The "go" of "go up", the "report" that opens no request, the "over" of "over budget".
bool is_out_of_place(const Lattice& lattice, const Mention& cue) {
  const auto is_change = [&](const Mention& other) {
    return Cues{Cue::growth, Cue::fall}.has(other.cue) && other.begin == cue.begin && other.end > cue.end;
  };
  if (lattice.any(is_change)) return true;
  if (cue.cue == Cue::list) {
    const Cues before_request{Cue::stop,    Cue::comma, Cue::filler, Cue::and_,     Cue::list, Cue::to,
                              Cue::did,     Cue::that,  Cue::chart,  Cue::bar,      Cue::line, Cue::the,
                              Cue::article, Cue::all,   Cue::what,   Cue::histogram};
    return cue.begin > 0 && !is_a(lattice.word(cue.begin - 1), before_request);
  }
  const auto is_object = [&](const Mention& other) {
    return other.begin == cue.end && (other.kind == Mention::Kind::condition || other.kind == Mention::Kind::moment);
  };
  return cue.cue == Cue::in && is_a(lattice.word(cue.begin), {Cue::greater, Cue::less}) &&
         !is_a(lattice.word(cue.end), {Cue::the, Cue::all, Cue::previous, Cue::this_}) && !lattice.any(is_object);
}

int glue_cost(const Lattice& lattice, const Mention& cue) {
  // "Over" and "across" are glue only where they can be nothing more.
  const Cues stronger{Cue::greater, Cue::less,     Cue::across, Cue::by,      Cue::distribution, Cue::relationship,
                      Cue::fall,    Cue::contains, Cue::until,  Cue::at_most, Cue::count,        Cue::series};
  const bool can_be_more = cue.cue != Cue::and_ && is_a(lattice.phrase(cue.begin, cue.end), stronger);
  return skipping_cost(lattice, cue) + (can_be_more ? 4 : 0) + (is_out_of_place(lattice, cue) ? out_of_place : 0);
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

void price_cues(Lattice& lattice) {
  for (Mention& cue : lattice.mentions) {
    if (cue.kind == Mention::Kind::cue)
      cue.cost = cue.cue > last_glue ? operator_cost(lattice, cue) : glue_cost(lattice, cue);
  }
  // "Points" is never padding where a column is called that, nor "over" where it may compare or divide.
  std::vector<Mention> kept;
  for (const Mention& mention : lattice.mentions) {
    const bool pads = mention.kind == Mention::Kind::cue && mention.cue == Cue::filler && mention.cost >= ignoring_data;
    const Mention* data = pads ? data_within(lattice, mention, true) : nullptr;
    const bool is_stray = mention.cue == Cue::in && mention.cost >= out_of_place;
    if (!is_stray && (data == nullptr || data->cost > 1)) kept.push_back(mention);
  }
  lattice.mentions = std::move(kept);
}

}  // namespace sleuth::plan
