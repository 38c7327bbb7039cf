#include "plan/link/matcher.hpp"

#include <algorithm>
#include <optional>

#include "base/names.hpp"
#include "base/text.hpp"
#include "card/inflect.hpp"

namespace sleuth::plan {
namespace {

constexpr int other_form = 2;
constexpr int synonym = 3;
constexpr int dearest = 8;

std::optional<int> word_cost(const NameWord& said, const NameWord& named) {
  if (said.lemma == named.lemma) return 0;
  if (!said.stem.empty() && said.stem == named.stem && card::trusts_stem(said.lemma, named.lemma, said.stem))
    return other_form;
  if (!named.clipped || said.clipped || said.lemma.size() <= named.lemma.size()) return std::nullopt;
  if (said.lemma.starts_with(named.lemma)) return other_form;
  // "rnd" is "round" without its vowels.
  std::string skeleton = said.lemma;
  skeleton.erase(std::remove_if(skeleton.begin() + 1, skeleton.end(),
                                [](char letter) { return std::string_view("aeiou").contains(letter); }),
                 skeleton.end());
  if (skeleton == named.lemma) return other_form;
  return std::nullopt;
}

bool is_link(std::string_view word) { return base::is_one_of(word, {"of", "the", "in", "(", ")", "/", "-", "."}); }

// Heads that describe the word before them, which then names the column alone: "downtime" for "downtime hours".
bool is_weak_head(const Name& name) {
  const std::string& head = name.words[name.head].lemma;
  const bool is_cost_of = base::is_one_of(head, {"cost", "expense", "charge", "fee", "pay"}) && name.head == 1;
  const bool is_closing =
      (head == "end" || head == "balance" || head == "closing" || head == "ending") && name.head > 0;
  // So does a participle: "miles" for "miles driven".
  return is_closing || name.words[name.head].omissible ||
         (name.head == 1 && (card::is_past(head) || base::is_one_of(head, {"population", "read", "done"}))) ||
         (is_cost_of && !is_a(name.words[0].lemma, {Cue::party, Cue::goods, Cue::stocked}));
}

// The "pupil" or the leading "pup" of a column in a table of pupils.
bool names_table(const std::string& word, std::size_t place, const Name& table) {
  return table.has(word) || (place == 0 && table.words[table.head].lemma.starts_with(word));
}

Lattice lattice_of(std::string_view phrase) { return {.source = std::string(phrase), .tokens = tokenize(phrase)}; }

}  // namespace

struct Matcher::Walk {
  const Name* name = nullptr;
  std::span<const Name> owner;
  Match match;
  unsigned used = 0;  // Words of the name, as bits.
  std::size_t last = 0;
  bool linked = false;  // An "of" was passed.

  [[nodiscard]] bool took(std::size_t word) const { return (used >> word & 1U) != 0; }

  bool take(const NameWord& said) {
    for (std::size_t i = 0; i < name->words.size(); ++i) {
      const auto cost = took(i) ? std::nullopt : word_cost(said, name->words[i]);
      if (!cost) continue;
      // "First class passengers" are not the passenger class.
      if (used != 0 && i < last && is_a(name->words[last].lemma, Cue::sorting) && !linked) continue;
      match.cost += *cost + (used != 0 && i < last ? 1 : 0);
      match.literal = match.literal && *cost == 0;
      used |= 1U << i;
      last = i;
      return true;
    }
    return false;
  }

  // The match with the cost of the words left out, or nothing if they are the ones that matter.
  [[nodiscard]] std::optional<Match> finished() const {
    Match whole = match;
    int& cost = whole.cost;
    bool telling = false;
    bool is_divisor = false;
    bool head_said = false;
    for (std::size_t i = 0; i < name->words.size(); ++i) {
      const NameWord& word = name->words[i];
      const bool owned =
          std::ranges::any_of(owner, [&](const Name& table) { return names_table(word.lemma, i, table); });
      is_divisor = is_divisor || (word.lemma == "per" && i > 0);
      if (word.aside || (is_divisor && took(i)) || (i >= name->asides && !took(i))) {
        cost += i >= name->asides || took(i) || !is_a(word.lemma, Cue::spoiler) ? 0 : dearest;
      } else if (took(i)) {
        telling = telling || !word.omissible ||
                  !is_a(word.lemma, {Cue::in, Cue::of, Cue::the, Cue::is, Cue::has, Cue::by, Cue::per, Cue::and_,
                                     Cue::or_, Cue::to, Cue::for_});
        head_said = head_said || i >= name->head;
      } else if (word.lemma == "name" || word.lemma == "and" || is_link(word.lemma)) {
        cost += word.lemma == "name" ? 1 : 0;
      } else if (is_a(word.lemma, {Cue::spoiler, Cue::narrowing})) {
        return std::nullopt;
      } else {
        // "Customers" are not the customer type.
        const std::string& head = name->words[name->head].lemma;
        if (i > name->head && is_a(word.lemma, Cue::sorting) && is_individual(head)) return std::nullopt;
        whole.of_kind = whole.of_kind || (i > name->head && is_a(word.lemma, Cue::sorting));
        cost += owned || is_a(word.lemma, Cue::currency) ? 1 : word.omissible ? 2 : 3;
        whole.partial = whole.partial || (!owned && (!word.omissible || word.lemma == "sub"));
      }
    }
    return telling && (head_said || is_weak_head(*name)) && cost <= dearest ? std::optional(whole) : std::nullopt;
  }
};

Matcher::Matcher(const Lattice& lattice) : wordings_(lattice.tokens.size()) {
  for (std::size_t at = 0; at < lattice.tokens.size(); ++at) {
    links_.push_back(is_link(lattice.word(at)) || lattice.word(at) == "at" || lattice.word(at) == "&" ||
                     (lattice.word(at) == "number" && lattice.word(at + 1) == "of"));
    add_wordings(lattice, at);
  }
}

Matcher::Matcher(std::string_view phrase) : Matcher(lattice_of(phrase)) {
  for (auto& list : wordings_) std::erase_if(list, [](const Wording& wording) { return wording.cost > 0; });
}

// "Dissolved oxygen" may be headed "DO".
void Matcher::add_initials(const Lattice& lattice, std::size_t begin, std::size_t end) {
  std::string initials;
  for (const Token& token : std::span(lattice.tokens).subspan(begin, end - begin)) {
    const bool is_inner =
        !initials.empty() && &token != &lattice.tokens[end - 1] && (token.text == "of" || token.text == "per");
    if (!is_inner && (token.text.size() < 4 || is_grammatical(token.text) || token.kind != Token::Kind::word)) return;
    initials += token.text[0];
  }
  if (initials.size() > 1 && !is_a(initials, Cue::generic) && !unit_named(initials)) {
    wordings_[begin].push_back({.words = {{.lemma = initials}}, .end = end, .cost = 5, .is_initials = true});
  }
}

void Matcher::add_wordings(const Lattice& lattice, std::size_t at) {
  const auto add = [&](std::string_view phrase, std::size_t end, int cost) {
    Wording& wording = wordings_[at].emplace_back(Wording{.end = end, .cost = cost});
    for (const std::string& word : base::split(phrase, ' ')) {
      NameWord& made = wording.words.emplace_back(name_word(word));
      // Another form of a synonym is two guesses, unless both are verbs.
      if (cost >= synonym && !card::is_past(lattice.word(end - 1)) && !card::is_past(word)) made.stem.clear();
    }
  };
  add(lattice.word(at) == "%" ? "percent" : lattice.word(at) == "#" ? "number" : lattice.word(at), at + 1, 0);
  if (const std::string& lemma = lattice.tokens[at].lemma; lemma != card::singular(lattice.word(at)))
    add(lemma, at + 1, 0);
  for (std::size_t end = at + 1; end <= std::min(at + 4, lattice.tokens.size()); ++end) {
    const std::string phrase = lattice.lemmas(at, end);
    add_initials(lattice, at, end);
    if (end == at + 2 && lattice.word(at).size() > (is_grammatical(lattice.word(at)) ? 1 : 0) &&
        lattice.word(at + 1).size() > 1) {
      add(std::string(lattice.word(at)).append(lattice.word(at + 1)), end, 0);
      // Run together, "offer rate" would be a form of "offer".
      if (lattice.word(at + 1) == "rate") wordings_[at].pop_back();
    }
    std::vector<std::string_view> meanings{phrase};
    for (const std::string_view full : phrase.size() > 1 && phrase != "no" ? expansions(phrase) : expansions("")) {
      add(full, end, 0);
      meanings.push_back(full);
    }
    for (const std::string_view meaning : meanings) {
      int place = 0;
      for (const std::string_view other : synonyms(meaning)) add(other, end, synonym + std::min(place++ / 2, 1));
    }
  }
}

void Matcher::extend(const Walk& walk, std::vector<Match>& found) const {
  if (walk.match.end == wordings_.size()) return;
  for (const Wording& wording : wordings_[walk.match.end]) {
    const NameWord& first = wording.words.front();
    if (std::ranges::none_of(walk.name->words, [&](const NameWord& word) { return word.lemma[0] == first.lemma[0]; }))
      continue;
    const auto is_long = [&] { return std::ranges::count(walk.name->words, false, &NameWord::omissible) > 2; };
    if (wording.is_initials &&
        ((walk.name->asides > 2 && is_long()) || (first.lemma.size() > 2 && card::is_english(first.lemma))))
      continue;
    Walk next = walk;
    if (!std::ranges::all_of(wording.words, [&](const NameWord& word) { return next.take(word); })) continue;
    next.match.end = wording.end;
    next.match.cost += wording.cost;
    next.match.literal = next.match.literal && wording.cost == 0;
    if (next.match.cost > dearest) continue;
    if (const auto whole = next.finished()) found.push_back(*whole);
    extend(next, found);
  }
  if (walk.used != 0 && links_[walk.match.end]) {
    Walk next = walk;
    ++next.match.end;
    next.linked = true;
    extend(next, found);
  }
}

std::vector<Match> Matcher::matches(std::span<const Name> names, std::span<const Name> owner) const {
  std::vector<Match> found;
  for (const Name& name : names) {
    for (std::size_t at = 0; at < wordings_.size(); ++at) {
      extend({.name = &name, .owner = owner, .match = {.begin = at, .end = at}}, found);
    }
  }
  std::ranges::sort(found, {}, [](const Match& match) { return std::tuple(match.begin, match.end, match.cost); });
  const auto repeats =
      std::ranges::unique(found, {}, [](const Match& match) { return std::pair(match.begin, match.end); });
  found.erase(repeats.begin(), repeats.end());
  return found;
}

}  // namespace sleuth::plan
