// Words that only seem to name a column.
#include <algorithm>

#include "card/inflect.hpp"
#include "plan/link/linkers.hpp"

namespace sleuth::plan {
namespace {

/// Some words of a question, and the column whose name they resemble.
struct Likeness {
  const Lattice& lattice;
  const Match& match;
  const Mention& mention;
  const TableFacts& table;
  const ColumnFacts& column;
  std::string_view first = lattice.word(match.begin);
  std::string_view last = lattice.word(match.end - 1);

  [[nodiscard]] bool is_one_word() const { return match.end == match.begin + 1; }

  [[nodiscard]] bool has_other(const std::function<bool(const ColumnFacts&)>& test) const {
    return std::ranges::any_of(table.columns,
                               [&](const ColumnFacts& other) { return &other != &column && test(other); });
  }

  /// What else a word can stand for depends on what else the table has.
  [[nodiscard]] bool is_wrong_synonym() const {
    const std::string& word = mention.text;
    if (match.literal || column.has_word(word)) return false;
    // What was spent is not the budget, where that has an actual figure beside it.
    const auto is_actual = [](const ColumnFacts& other) {
      return other.has_word("actual") || other.has_word_of(Cue::spending);
    };
    if (is_a(word, Cue::spending) && column.has_word_of(Cue::goal) && has_other(is_actual)) return true;
    // A line's total is not the price of one.
    const auto is_quantity = [](const ColumnFacts& other) { return other.head() == "quantity"; };
    if (word == "price" && column.meaning.additivity == Additivity::adds && has_other(is_quantity)) return true;
    // Nor is what "we charge" all that was charged.
    if (last == "charge" && lattice.word(match.end - 3) == "do" && column.meaning.additivity == Additivity::adds)
      return true;
    // What is owed is not all that was due, where some of that was paid.
    const auto is_paid = [](const ColumnFacts& other) { return other.has_word("paid"); };
    if (is_a(first_word(word), Cue::owing) && column.has_word("due") && has_other(is_paid)) return true;
    if (word == "person" && column.is(Role::flag)) return true;
    // Nor are sales what is on order.
    if (column.words.starts_with("on ") && first != "on" && is_a(word, Cue::takings)) return true;
    // A row's revenue is not an order's value, where it has a number of orders.
    const auto counts_them = [&](const ColumnFacts& other) {
      return other.is(Role::measure) && other.words == card::plural(std::string(first));
    };
    if (last == "value" && !is_one_word() && has_other(counts_them)) return true;
    // "Cost" is not the price, where another figure goes by that very word.
    const auto goes_by_it = [&](const ColumnFacts& other) {
      return other.is(Role::measure) && other.head() == word &&
             (other.is_money == column.is_money || !column.is(Role::measure));
    };
    return mention.cost >= 3 && column.id != table.main_measure && has_other(goes_by_it);
  }

  /// Collections are not collectors, nor miles the miles per gallon, and "averaging" names no column of averages.
  [[nodiscard]] bool is_other_notion() const {
    if (!is_one_word()) return false;
    const bool is_deeds = mention.text.ends_with("ion") || (mention.plural && column.head().starts_with(mention.text) &&
                                                            !is_a(lattice.word(match.begin - 1), Cue::that));
    return (column.names_doer() && is_deeds && !column.has_word(mention.text)) ||
           (match.cost > 0 && column.has_word("per") && !column.words.contains(' ') && unit_named(mention.text)) ||
           (match.partial && is_a(first, Cue::on_average));
  }

  /// The "list" that opens a request is no listing, only "goods" are products, and "five times" is a count.
  [[nodiscard]] bool is_general_word() const {
    return !match.literal && ((match.begin == 0 && is_a(first, Cue::list)) || first == "good" ||
                              (last == "times" && column.is(Role::measure)));
  }

  /// Who "joined first" or was "elected first" did so before the others.
  [[nodiscard]] bool tells_order() const {
    return is_a(last, {Cue::first, Cue::last}) && !column.words.ends_with(last) && column.has_word(last) &&
           !is_a(lattice.word(match.end), {Cue::and_, Cue::or_, Cue::comma});
  }

  /// "No bronze" denies it, though a column be headed No. Nor are "no invoices" the invoice no.
  [[nodiscard]] bool denies() const {
    if (first != "no") return false;
    if (!is_one_word()) return column.words.ends_with(" no");
    const std::string_view before = lattice.word(match.begin - 1);
    return is_a(before, {Cue::and_, Cue::with, Cue::has}) && match.end < lattice.tokens.size() &&
           lattice.tokens[match.end].kind == Token::Kind::word &&
           (!is_grammatical(lattice.word(match.end)) || is_a(before, Cue::has));
  }

  /// Who showed up is not a no-show.
  [[nodiscard]] bool drops_denial() const {
    return column.is(Role::flag) && column.words.starts_with("no ") && !first.starts_with("no");
  }

  /// "Money" is no more the money in than the money out.
  [[nodiscard]] bool drops_direction() const {
    const auto is_way_out = [](const ColumnFacts& other) { return other.words.ends_with(" out"); };
    const auto comes_in = [](const Mention& other) { return other.cue == Cue::verb && other.end > other.begin + 1; };
    return column.is(Role::measure) && column.words.ends_with(" in") && last != "in" && has_other(is_way_out) &&
           (std::ranges::contains(lattice.tokens, "out", &Token::text) || !lattice.any(comes_in));
  }

  /// The teams are not just the home teams, a term is not its end, and a model is not its year.
  [[nodiscard]] bool names_whole() const {
    const std::string& noun = mention.text;
    const bool has_sides = mention.plural && column.is_text() && column.words.ends_with(" " + noun) &&
                           table.called("home " + noun) != nullptr && table.called("away " + noun) != nullptr;
    const bool has_ends = column.is_number() == (column.least >= 1000) && column.words == noun + " end" &&
                          table.called(noun + " start") != nullptr;
    return has_sides || has_ends || (column.meaning.is_year && is_a(noun, Cue::vintage));
  }

  /// The costs are not just the cost of goods, where wages or rent stand beside that.
  [[nodiscard]] bool names_all_outlays() const {
    const auto is_outlay = [](const ColumnFacts& other) {
      return other.is(Role::measure) && other.has_word_of(Cue::overhead);
    };
    return match.partial && is_one_word() && is_a(mention.text, Cue::spending) && column.has_word("good") &&
           has_other(is_outlay);
  }

  /// The hours are not just the basic hours, nor the takings those from products, where there are others.
  [[nodiscard]] bool names_more_than_part() const {
    const std::string_view kind = first_word(column.words);
    if (!column.is(Role::measure) || !column.words.contains(' ') ||
        std::ranges::contains(lattice.tokens, card::singular(kind), &Token::lemma) || mention.text.contains(kind))
      return false;
    if (is_a(kind, Cue::basic))
      return has_other([&](const ColumnFacts& other) { return other.has_word(card::singular(last)); });
    const auto is_charged = [](const ColumnFacts& other) {
      return other.is_money && other.has_word_of(Cue::asking_price);
    };
    return match.partial && column.is_money && is_a(card::singular(kind), Cue::component) && is_one_word() &&
           (!match.literal || is_a(mention.text, Cue::takings)) && has_other(is_charged);
  }

  /// In "the most returned item", the item is not the quantity, where items have a column.
  [[nodiscard]] bool swallows_column() const {
    const ColumnFacts* named = table.called(last);
    return !is_one_word() && column.is(Role::measure) && !column.has_word(last) && card::is_past(first) &&
           named != nullptr && named->is_text();
  }

  /// A synonym for half a name is two guesses, which only amounts bear: "revenue" for the worldwide gross.
  [[nodiscard]] bool is_far_fetched() const {
    return match.partial && !match.literal && match.cost > (column.is_money || column.has_word("quantity") ? 6 : 5);
  }

  [[nodiscard]] bool misnames_measure() const {
    // "Ratings" may be the number of ratings; "rating" and "rated" are not.
    const bool is_tally = is_a(column.names.front().words.front().lemma, Cue::tally) && column.words.ends_with('s');
    if (is_tally && match.cost > 0 && is_one_word() && !last.ends_with('s')) return true;
    // "Shipped" tells of a date or a flag; it is not "shipping", the cost.
    return card::is_past(last) && column.head().ends_with("ing") && last != "rated";
  }

  /// "Joined" and "order" can stand for their dates; "orders" and "publisher" cannot.
  [[nodiscard]] bool misnames_time() const {
    const auto tells_time = [](const Token& token) {
      return is_a(token.lemma, Cue::generic) || unit_named(token.lemma) || token.lemma == "season";
    };
    const bool is_agent = !match.literal && last.ends_with("er") && !column.head().starts_with(last);
    return match.cost > 0 && !mention.verb && (mention.plural || is_agent) &&
           std::ranges::none_of(std::span(lattice.tokens).subspan(match.begin, match.end - match.begin), tells_time);
  }

  /// An id is not named by a verb, and "the number of orders" is not their order number.
  [[nodiscard]] bool misnames_id() const {
    const bool counts = is_a(first, Cue::count) && lattice.word(match.begin + 1) == "of" &&
                        !column.words.contains(" of ") &&
                        (match.end <= match.begin + 2 ? first != "numbers" : mention.plural) && match.cost > 0;
    return mention.verb || counts;
  }
};

}  // namespace

bool is_false_friend(const Lattice& lattice, const Match& match, const Mention& mention, const TableFacts& table,
                     const ColumnFacts& column) {
  const Likeness words{lattice, match, mention, table, column};
  if (words.is_general_word() || words.is_wrong_synonym() || words.tells_order() || words.denies() ||
      words.drops_denial() || words.drops_direction() || words.names_whole() || words.names_all_outlays() ||
      words.names_more_than_part() || words.swallows_column() || words.is_other_notion() || words.is_far_fetched())
    return true;
  if (column.is(Role::measure)) return words.misnames_measure();
  // "Deliveries" are not the delivery status.
  if (match.of_kind && mention.plural) return true;
  const bool is_timely = column.is_time() || column.source->type.kind == table::Kind::time;
  return is_timely ? words.misnames_time() : column.is_id() && words.misnames_id();
}

}  // namespace sleuth::plan
