#include "plan/know/landmarks.hpp"

#include <algorithm>
#include <functional>

#include "base/names.hpp"
#include "base/text.hpp"
#include "card/inflect.hpp"

namespace sleuth::plan {
namespace {

constexpr int unfit = 1000;

// The columns with the lowest rank below `unfit`.
std::vector<ColumnId> best_columns(const TableFacts& table, const std::function<int(const ColumnFacts&)>& rank) {
  std::vector<ColumnId> best;
  int lowest = unfit - 1;
  for (const ColumnFacts& column : table.columns) {
    const int own = column.names.empty() ? unfit : rank(column);
    if (own < lowest) best.clear();
    lowest = std::min(lowest, own);
    if (own == lowest) best.push_back(column.id);
  }
  std::ranges::sort(best, {}, [&](ColumnId id) { return table.columns[id.column].source->name; });
  return best;
}

std::optional<ColumnId> only(const std::vector<ColumnId>& columns) {
  return columns.size() == 1 ? std::optional(columns.front()) : std::nullopt;
}

std::size_t telling_words(const ColumnFacts& column) {
  return static_cast<std::size_t>(std::ranges::count(column.names.front().words, false, &NameWord::omissible));
}

// Whether the column is named for the table's own rows: "order_id" in "orders".
bool is_own(const TableFacts& table, const ColumnFacts& column) {
  const auto names_rows = [&](const NameWord& word) {
    return word.omissible || std::ranges::any_of(table.names, [&](const Name& name) { return name.has(word.lemma); });
  };
  return std::ranges::all_of(column.names.front().words, names_rows);
}

bool names_head(const TableFacts& table, const ColumnFacts& column) {
  return !table.names.empty() && column.head() == table.names.front().words[table.names.front().head].lemma;
}

std::string lemmas(const Name& name) {
  std::vector<std::string> words;
  words.reserve(name.words.size());
  for (const NameWord& word : name.words) words.push_back(word.lemma);
  return base::join(words, " ");
}

bool is_service_number(const ColumnFacts& column) {
  return column.is(Role::reference) && is_a(column.head(), Cue::scheduled) && column.has_word("number");
}

void find_key(TableFacts& table) {
  const auto keys = best_columns(table, [&](const ColumnFacts& column) {
    return !column.is(Role::key) ? unfit : is_own(table, column) ? 0 : column.has_word("id") ? 1 : 2;
  });
  if (!keys.empty()) table.key = keys.front();
  const bool has_own_key = table.key && names_head(table, table.columns[table.key->column]);
  const bool is_keyed_by_its_name = table.key && telling_words(table.columns[table.key->column]) > 0 &&
                                    is_own(table, table.columns[table.key->column]);
  const auto is_label = [](const ColumnFacts& column) {
    return column.is_id() || (column.is(Role::category) && column.is_number() && !column.is_time());
  };
  const bool has_lines = !has_own_key && !is_keyed_by_its_name && !std::ranges::all_of(table.columns, is_label);
  table.owner = only(best_columns(table, [&](const ColumnFacts& column) {
    const bool is_own_id = names_head(table, column) && is_own(table, column) && !column.has_word_of(Cue::sorting);
    const bool recurs = is_service_number(column) && table.count(Role::date) > 0;
    return column.is(Role::reference) && is_own_id && has_lines && !recurs ? 0 : unfit;
  }));
  // A shop's export has a row for each item of an order, whose number stands first.
  const auto is_of_line = [](const ColumnFacts& column) {
    return column.words.starts_with("lineitem") || column.words.starts_with("line item ");
  };
  if (!table.owner && !table.key && table.columns.front().is(Role::reference) &&
      std::ranges::count_if(table.columns, is_of_line) > 1)
    table.owner = table.columns.front().id;
  const bool named = !table.names.empty() && !table.owner;
  const std::string last = base::split(table.source->name, '_').back();
  // "cap_id" in a table called "captain" is no capacity.
  const auto is_clipped = [&](ColumnId key) {
    const std::vector<std::string> words = card::name_words(table.columns[key.column].source->header);
    return words.size() == 2 && words.front().size() < card::singular(last).size() && last.starts_with(words.front());
  };
  const bool is_of_doers = table.key && last.size() > 6 && is_doer(last) && !is_a(last, Cue::table_filler);
  const bool has_clipped_key = table.key && is_clipped(*table.key);
  const bool countable = named && (card::singular(last) != last || is_a(last, Cue::party) || is_of_doers ||
                                   has_own_key || has_clipped_key);
  table.noun = countable ? card::singular(base::join(card::name_words(table.source->name), " ")) : "row";
  if (countable && card::singular(last) == last) table.noun = lemmas(table.names.front());
  if (keys.size() != 1 || has_clipped_key || telling_words(table.columns[keys[0].column]) == 0) return;
  // "txn_id" tells that the rows are transactions.
  Name identified = table.columns[keys[0].column].names.front();
  if (identified.words.size() > 1) identified.words.pop_back();
  identified.asides = identified.words.size();
  identified.head = identified.words.size() - 1;
  if (countable && !is_own(table, table.columns[keys[0].column]) && table.columns.size() < 4) return;
  if (!countable && !identified.words.back().clipped) table.noun = lemmas(identified);
  table.names.push_back(std::move(identified));
}

void find_label(TableFacts& table) {
  const auto rows = table.source->row_count;
  const auto part = [&](std::string_view which) {
    return only(best_columns(table, [&](const ColumnFacts& column) {
      return column.is_text() && column.has_word(which) && column.has_word("name") ? 0 : unfit;
    }));
  };
  const auto names = best_columns(table, [&](const ColumnFacts& column) {
    if (!column.is_text() || column.is_id() || column.is_time() || column.distinct() * 10 < rows * 6) return unfit;
    const bool is_name = column.has_word("name") || column.has_word("title");
    if (is_own(table, column) && (is_name || names_head(table, column))) return column.has_word("name") ? 0 : 1;
    if (column.has_word("first") || column.has_word("last")) return unfit;
    if (is_name && column.distinct() * 10 >= rows * 9) return 2;
    return column.has_word("model") || (!table.key && column.unique && column.is(Role::text)) ? 3 : unfit;
  });
  if (names.size() == 1) {
    table.label = names;
  } else if (part("first") && part("last")) {
    table.label = {*part("first"), *part("last")};
  }
}

int measure_rank(const TableFacts& table, const ColumnFacts& column) {
  if (!column.is(Role::measure) || !column.is_money || column.meaning.additivity != Additivity::adds) return unfit;
  if (column.has_word_of(Cue::goal) && table.called("actual") != nullptr) return unfit;
  if (telling_words(column) == 0 || is_own(table, column)) return column.has_word("total") ? 0 : 1;
  const auto flows = wordings(Cue::flow);
  const auto place = std::ranges::find(flows, column.head());
  const int wordy = telling_words(column) > 1 ? 50 : 0;
  // A tip or a fine is on top of something else.
  if (is_a(column.head(), Cue::extra) &&
      std::ranges::any_of(table.columns, [&](const ColumnFacts& other) { return &other != &column && other.is_money; }))
    return unfit;
  return place == flows.end() ? 200 : 2 + wordy + static_cast<int>(place - flows.begin());
}

int date_rank(const TableFacts& table, const ColumnFacts& column) {
  if (!column.is_time()) return unfit;
  const int coarse = column.meaning.is_year ? 10 : 0;
  if (telling_words(column) == 0 || is_own(table, column)) return coarse;
  if (column.has_word("birth")) return 20;
  if (is_a(column.head(), Cue::later_date) || column.words.ends_with(" out") || column.head() == "left")
    return coarse + 4;
  return coarse + (!is_a(column.head(), Cue::main_date) ? 3 : column.head() == "ship" ? 2 : 1);
}

// The rows of a "seedling trial" or of "bird ringing" are seedlings or birds, where each has its own id.
void name_rows_by_study(TableFacts& table) {
  const std::vector<std::string> words = card::name_words(table.source->name);
  const auto is_study = [](const std::string& word) {
    return word.ends_with("ing") || base::is_one_of(word, {"trial", "survey", "study", "census", "experiment"});
  };
  const auto has_it = [&](const ColumnFacts& column) { return column.has_word(card::singular(words.front())); };
  if (words.size() == 2 && is_study(words.back()) && table.key && table.find(has_it) == nullptr)
    table.names.append_range(table_names(words.front()));
}

// A flight's number flies on many days, so each dated row that has one is a flight.
void name_rows_by_service(TableFacts& table) {
  const ColumnFacts* number = table.find(is_service_number);
  if (number != nullptr && table.count(Role::date) > 0) table.names.append_range(table_names(number->head()));
}

// "sale_date" tells that the rows are sales.
void name_rows_by_date(TableFacts& table) {
  if (table.times.size() != 1 || table.owner ||
      (table.key && table.columns[table.key->column].names.front().words.size() > 1))
    return;
  const ColumnFacts& date = table.columns[table.times.front().column];
  const auto is_named_alike = [&](const ColumnFacts& column) { return column.is_id() && column.head() == date.head(); };
  if (!date.has_word("date") || telling_words(date) != 1 || date.has_word_of(Cue::event_date) ||
      std::ranges::any_of(table.columns, is_named_alike))
    return;
  table.names.push_back({.words = {name_word(std::string(date.head()))}, .asides = 1});
}

}  // namespace

void find_landmarks(TableFacts& table) {
  table.names = table_names(table.source->name);
  find_key(table);
  name_rows_by_study(table);
  name_rows_by_service(table);
  find_label(table);
  table.main_measure =
      only(best_columns(table, [&](const ColumnFacts& column) { return measure_rank(table, column); }));
  // What a job cost is not its size, where it has a fee too.
  const auto is_earned = [](const ColumnFacts& column) {
    return column.is_money &&
           (column.words.ends_with(" price") ? !column.has_word("unit") : is_a(column.words, Cue::asking_price));
  };
  const ColumnFacts* main = table.main_measure ? &table.columns[table.main_measure->column] : nullptr;
  // Nor is what its parts or products came to.
  if (main != nullptr &&
      (base::is_one_of(main->head(), {"expense", "cost"}) ||
       is_a(card::singular(first_word(main->words)), Cue::component)) &&
      !main->has_word("total") && std::ranges::any_of(table.columns, is_earned))
    table.main_measure.reset();
  table.times = best_columns(table, [&](const ColumnFacts& column) { return date_rank(table, column); });
  table.price = table.main_measure
                    ? table.main_measure
                    : only(best_columns(table, [](const ColumnFacts& column) { return column.is_money ? 0 : unfit; }));
  table.beginning = only(best_columns(table, [](const ColumnFacts& column) {
    return column.is(Role::date) && is_a(column.head(), Cue::beginning) ? 0 : unfit;
  }));
  table.stock = only(best_columns(table, [](const ColumnFacts& column) {
    const bool counts =
        column.is(Role::measure) && !column.is_money && column.meaning.additivity == Additivity::snapshot;
    return counts && column.has_word_of(Cue::stocked) && !column.has_word_of(Cue::opening) ? 0 : unfit;
  }));
  name_rows_by_date(table);
  const bool has_traits = std::ranges::any_of(table.columns, [](const ColumnFacts& column) {
    return is_a(column.words, Cue::vital) || column.words == "full name" ||
           (column.has_word("first") && column.has_word("name"));
  });
  const std::string_view head = last_word(table.noun);
  const bool named_otherwise =
      table.noun != "row" && !(head.size() > 5 && is_doer(head)) && !is_a(table.noun, Cue::records);
  table.holds_people = is_a(head, Cue::people) || (has_traits && !named_otherwise);
}

}  // namespace sleuth::plan
