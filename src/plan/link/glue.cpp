// What it costs to take a general word as no more than that.
#include <algorithm>

#include "base/names.hpp"
#include "plan/link/linkers.hpp"

namespace sleuth::plan {
namespace {

constexpr int ignoring_data = 9;  // Taking for glue a word that names a column or a value.
constexpr int out_of_place = 18;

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
  if (cue.cue >= Cue::chart && cue.cue <= Cue::histogram && data->cost == 0) return ignoring_data;
  if (cue.cue == Cue::last && data->kind == Mention::Kind::condition && data->cost == 0) return ignoring_data;
  const bool is_its_name = data->begin == cue.begin && data->end == cue.end && data->kind == Mention::Kind::thing;
  if (cue.cue == Cue::count && lattice.word(cue.begin) == "numbers" && data->text == "number") return ignoring_data;
  if (cue.cue == Cue::distribution && is_its_name && data->literal && data->cost <= 2) return ignoring_data;

  return hides_column                                                           ? (data->cost <= 2 ? 6 : 0)
         : data->cost > 0                                                       ? 0
         : is_its_name && !Cues{Cue::sum, Cue::average, Cue::rate}.has(cue.cue) ? 3
                                                                                : 1;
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
  // Nor are the words of a status such as To Do.
  const auto is_whole_value = [&](const Mention& other) {
    return other.kind == Mention::Kind::condition && other.names_data() && other.cost == 0 &&
           other.begin <= cue.begin && cue.end <= other.end;
  };
  if (cue.cue != Cue::comma && lattice.any(is_whole_value)) return ignoring_data / 2;
  // "Came in" is how people say Inbound.
  const auto is_value_phrase = [&](const Mention& other) {
    return other.kind == Mention::Kind::condition && other.names_data() && other.cost <= 1 &&
           other.begin <= cue.begin && cue.end <= other.end;
  };
  if (Cues{Cue::verb, Cue::list, Cue::has, Cue::filler}.has(cue.cue) && lattice.any(is_value_phrase))
    return cue.cue == Cue::list ? ignoring_data : out_of_place;
  // "The value of the price" is the price, but "the value of the orders" is not the orders.
  const auto is_column_after = [&](const Mention& other) {
    const auto is_its_rows = [&](const Mention& rows) {
      return rows.expr && rows.expr->op == Op::rows && rows.plural && rows.begin == other.begin &&
             rows.end == other.end;
    };
    return other.begin > cue.end && other.begin <= cue.end + 3 && other.expr && other.expr->op == Op::column &&
           other.literal && !is_a(first_word(other.text), Cue::stocked) && !is_a(other.text, Cue::undertaking) &&
           !lattice.any(is_its_rows);
  };
  if (cue.cue == Cue::filler && lattice.word(cue.begin) == "value" && lattice.word(cue.end) == "of" &&
      !lattice.any(is_column_after))
    return out_of_place;
  const auto is_stock_before = [&](const Mention& other) {
    return other.end == cue.begin && other.names_data() &&
           (base::is_one_of(other.text, {"stock", "inventory", "transaction"}) || is_a(other.text, Cue::undertaking) ||
            (other.expr->op == Op::rows && other.literal && lattice.word(cue.end) == "by"));
  };
  if (cue.cue == Cue::filler && lattice.word(cue.begin) == "value" && lattice.any(is_stock_before)) return out_of_place;
  // "Received in March" is by the date of receipt, where there is one.
  const auto is_time_after = [&](const Mention& other) {
    return other.kind == Mention::Kind::moment && other.begin >= cue.end && other.begin <= cue.end + 1;
  };
  const bool is_event = cue.cue == Cue::has && data != nullptr && is_a(lattice.word(cue.begin), Cue::incoming) &&
                        (lattice.any(is_time_after) || lattice.word(0) == "when");
  const bool has_meaning =
      (is_event || Cues{Cue::filler, Cue::verb, Cue::list}.has(cue.cue)) && cue.end == cue.begin + 1;
  if (!has_meaning || is_command(lattice, cue)) return 0;
  if (data == nullptr) return 1;
  const bool is_light = cue.cue != Cue::filler && data->cost > 2 && !is_a(lattice.word(cue.begin), Cue::spending);
  return is_light ? 3 : std::max(ignoring_data, data->cost + 5);
}

// "What place did he get", "which make sold best" and "the name and state of".
bool is_noun(const Lattice& lattice, const Mention& verb) {
  if (!Cues{Cue::verb, Cue::list}.has(verb.cue) || verb.end > verb.begin + 1) return false;
  const std::string_view before = lattice.word(verb.begin - 1);
  if (lattice.word(verb.begin) == "output" && verb.begin > 0 && !is_a(before, {Cue::stop, Cue::comma, Cue::and_}) &&
      before != "please")
    return true;
  const Mention* data = data_within(lattice, verb, true);
  const bool is_header = data != nullptr && data->literal && !data->verb && data->expr->op == Op::column;
  return (is_a(before, {Cue::what, Cue::which}) && (is_header || is_a(lattice.word(verb.end), Cue::did))) ||
         (before == "and" && lattice.word(verb.end) == "of" && lattice.word(verb.begin) != "list");
}

// The "go" of "go up", the "report" that opens no request, the "over" of "over budget".
bool is_out_of_place(const Lattice& lattice, const Mention& cue) {
  const auto is_change = [&](const Mention& other) {
    return Cues{Cue::growth, Cue::fall}.has(other.cue) && other.begin == cue.begin && other.end > cue.end;
  };
  if (lattice.any(is_change) || is_noun(lattice, cue)) return true;

  if (cue.cue == Cue::list) {
    const Cues before_request{Cue::stop,    Cue::comma, Cue::filler, Cue::and_,     Cue::list, Cue::to,
                              Cue::did,     Cue::that,  Cue::chart,  Cue::bar,      Cue::line, Cue::the,
                              Cue::article, Cue::all,   Cue::what,   Cue::histogram};
    return cue.begin > 0 && !is_a(lattice.word(cue.begin - 1), before_request);
  }
  // "Goals plus assists" adds them.
  const auto is_column_at = [&](const Mention& other) {
    return other.begin == cue.end && other.kind == Mention::Kind::thing && other.expr->op == Op::column;
  };
  if (lattice.word(cue.begin) == "plus" && cue.cue == Cue::and_ && lattice.word(cue.begin - 1) != ",")
    return lattice.any(is_column_at);
  const auto is_object = [&](const Mention& other) {
    return other.begin == cue.end && !is_a(lattice.word(cue.end), Cue::goal) &&
           (other.kind == Mention::Kind::condition || other.kind == Mention::Kind::moment);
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
    // In "how many did Ada add", it is the question's own verb.
    const bool is_predicate =
        lattice.word(0) == "how" && std::ranges::any_of(std::span(lattice.tokens).first(mention.begin),
                                                        [](const Token& token) { return token.text == "did"; });
    const bool may_be_request = mention.cue == Cue::list && !is_noun(lattice, mention) && !is_predicate;
    const bool is_stray = mention.kind == Mention::Kind::cue && !may_be_request && mention.cost >= out_of_place;
    if (!is_stray && (data == nullptr || data->cost > 1)) kept.push_back(mention);
  }
  lattice.mentions = std::move(kept);
}

}  // namespace sleuth::plan
