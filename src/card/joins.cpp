#include "card/joins.hpp"

#include <algorithm>
#include <format>
#include <set>

#include "base/names.hpp"
#include "base/text.hpp"
#include "card/inflect.hpp"
#include "card/roles.hpp"
#include "card/statistics.hpp"
#include "engine/sql.hpp"

namespace sleuth::card {
namespace {

using base::is_one_of;
using engine::identifier;
using Words = std::vector<std::string>;

// Bounds on the work that hints may cost, however wide or long the tables.
constexpr std::size_t most_measured_pairs = 200;
constexpr std::size_t rows_compared = 200'000;

/// What two columns' names say, weakest first.
enum class Naming { unrelated, same, points_at };

/// A column that could be one end of a join.
struct End {
  ColumnId id;
  const table::Table* table = nullptr;
  const table::Column* column = nullptr;
  std::string name;  // Without separators.
  Words stem;        // Its words without a last "id" or "code", in the singular.
  Words thing;       // What one row of its table is.
  bool is_code = false;
  bool is_generic = false;
  bool is_in_keyed_table = false;
  bool seems_unique = false;

  [[nodiscard]] bool is_text() const { return column->type.kind == table::Kind::text; }
  [[nodiscard]] std::string values_sql() const {
    return std::format("SELECT {0} AS v FROM {1} WHERE {0} IS NOT NULL", identifier(column->name),
                       identifier(table->name));
  }
};

Words stem_of(Words words) {
  if (is_one_of(words.back(), {"id", "code", "no", "number", "num", "key", "ref"})) {
    words.pop_back();
  } else if (words.back().size() > 2 && words.back().ends_with("id")) {
    words.back().resize(words.back().size() - 2);
  }
  if (!words.empty()) words.back() = singular(words.back());
  return words;
}

Words thing_of(const table::Table& table) {
  Words words = name_words(table.name);
  std::erase_if(words, [&](const std::string& word) {
    return is_one_of(word, {"tbl", "ref", "dim", "list", "data", "master"}) ||
           word.find_first_not_of("0123456789") == std::string::npos;
  });
  if (!words.empty()) words.back() = singular(words.back());
  return words;
}

std::vector<End> possible_ends(const std::vector<table::Table>& tables) {
  std::vector<End> ends;
  for (std::size_t t = 0; t < tables.size(); ++t) {
    const table::Table& table = tables[t];
    const std::vector<Meaning> roles = meanings(table);
    const Words thing = thing_of(table);
    const bool has_key = std::ranges::contains(roles, Role::key, &Meaning::role);
    for (std::size_t c = 0; c < table.columns.size(); ++c) {
      const table::Column& column = table.columns[c];
      const Words words = name_words(column);
      const bool is_id = roles[c].role == Role::key || roles[c].role == Role::reference;
      // A program that keeps numbers as floats writes its ids as "7.0".
      const bool can_identify =
          column.type.kind == table::Kind::text || column.type.kind == table::Kind::integer || is_id;
      if (!can_identify || words.empty() || column.stats.distinct_count == 0) continue;
      const std::string name = base::join(words, "");
      ends.push_back({.id = {t, c},
                      .table = &table,
                      .column = &column,
                      .name = name,
                      .stem = stem_of(words),
                      .thing = thing,
                      .is_code = is_id || words.back() == "zip",
                      .is_generic = is_one_of(name, {"id", "key", "no", "number", "code", "index", "row", "column1"}),
                      .is_in_keyed_table = has_key,
                      .seems_unique = is_unique(column, table)});
    }
  }
  return ends;
}

// Whole words only: a "bakery id" is no baker's, and a "catalog entry id" no catalog's.
bool ends_in(const Words& words, const Words& thing) {
  const std::string ending = base::join(thing, "");
  for (std::size_t first = 0; first < words.size(); ++first) {
    if (base::join(std::span(words).subspan(first), "") == ending) return true;
  }
  return false;
}

// "Cabin" in a table of cabins, and "memid" in one of members.
bool is_named_for_its_rows(const End& end) {
  return !end.stem.empty() && !end.thing.empty() &&
         (ends_in(end.thing, end.stem) || (end.stem.size() == 1 && end.thing.back().starts_with(end.stem[0])));
}

Naming naming(const End& from, const End& to) {
  const bool is_only_key = to.id.column == 0 && !to.is_in_keyed_table;
  const bool identifies = to.is_code || is_only_key || is_named_for_its_rows(to) || (to.is_text() && !from.is_code);
  const bool names_the_thing =
      ends_in(from.stem, to.thing) || (!to.thing.empty() && from.name.ends_with(base::join(to.thing, "") + to.name));
  if ((names_the_thing && identifies) || (from.name == to.name && is_named_for_its_rows(to))) return Naming::points_at;
  if (to.is_generic) return Naming::unrelated;
  // Two whole numbers can share a name and a range by chance: an age is no key.
  if (from.name == to.name) return to.is_code || to.is_text() || to.name == "year" ? Naming::same : Naming::unrelated;
  return to.is_code && from.name.ends_with(to.name) && to.name.size() > 4 ? Naming::same : Naming::unrelated;
}

// Ids that are few for their range, so that no other column holds them by chance.
bool is_scattered(const End& end) {
  const table::Stats& stats = end.column->stats;
  const double range = engine::to_number(stats.max).value_or(0) - engine::to_number(stats.min).value_or(0);
  return end.is_code && range > 20 * static_cast<double>(stats.distinct_count);
}

// Two people can share a first name, and two tables' rows a title.
bool is_mere_namesake(const End& from, const End& to) {
  const bool is_part_of_name = is_one_of(to.name, {"firstname", "lastname", "fname", "lname", "surname", "forename"});
  return from.name == to.name && !to.is_code &&
         (is_part_of_name || (from.is_in_keyed_table && to.is_in_keyed_table &&
                              is_one_of(to.name, {"name", "title", "description", "notes"})));
}

struct Candidate {
  const End* from = nullptr;
  const End* to = nullptr;
  Naming naming = Naming::unrelated;
};

bool is_worth_measuring(const Candidate& pair) {
  const End& from = *pair.from;
  const End& to = *pair.to;
  if (from.id.table == to.id.table || from.is_text() != to.is_text() || is_mere_namesake(from, to)) return false;
  // Small whole numbers overlap whatever they mean, so only text and scattered ids can join on their values alone.
  if (pair.naming == Naming::unrelated)
    return to.seems_unique && (to.is_text() || is_scattered(to)) && from.column->stats.distinct_count >= 3;
  return to.seems_unique || (!from.seems_unique && from.name == to.name && to.is_code);
}

class Survey {
 public:
  Survey(engine::Engine& engine, const std::stop_token& stop) : engine_(engine), limits_(survey_limits(1, stop)) {}

  /// Nothing if that would take a query and the budget for queries is spent.
  std::optional<double> overlap(const End& from, const End& to) {
    const auto& theirs = to.column->stats.values;
    const auto& ours = from.column->stats.values;
    if (!theirs.empty() && !ours.empty() && from.column->type.scale == to.column->type.scale) {
      std::set<std::string_view> known;
      for (const auto& entry : theirs) known.insert(entry.value);
      const auto shared = std::ranges::count_if(ours, [&](const auto& entry) { return known.contains(entry.value); });
      return static_cast<double>(shared) / static_cast<double>(ours.size());
    }
    if (++queries_ > most_measured_pairs) return std::nullopt;
    const std::string sql = std::format(
        "WITH ours AS (SELECT DISTINCT v FROM ({} LIMIT {})) "
        "SELECT (SELECT count(DISTINCT v) FROM ({}) SEMI JOIN ours USING (v)) / (SELECT count(*) FROM ours)",
        from.values_sql(), rows_compared, to.values_sql());
    return engine::to_number(engine_.run(sql, limits_).rows.at(0).at(0));
  }

  /// Sums rely on this, so an estimate is not enough.
  bool is_unique(const End& end) {
    if (!end.seems_unique || end.column->stats.distinct_is_exact) return end.seems_unique;
    return count_distinct(*end.table, *end.column, engine_, limits_) == end.table->row_count;
  }

 private:
  engine::Engine& engine_;
  engine::Limits limits_;
  std::size_t queries_ = 0;
};

// With no help from the names, a query is spent only on columns whose values look alike.
bool look_alike(const End& from, const End& to) {
  const auto& ours = from.column->stats;
  const auto& theirs = to.column->stats;
  if (ours.distinct_count > theirs.distinct_count + theirs.distinct_count / 5 || ours.samples.empty()) return false;
  if (!theirs.values.empty()) {
    return std::ranges::any_of(ours.samples, [&](const auto& sample) {
      return std::ranges::contains(theirs.values, sample, &table::ValueCount::value);
    });
  }
  const auto has_digit = [](const std::string& text) { return text.find_first_of("0123456789") != std::string::npos; };
  return !theirs.samples.empty() && has_digit(ours.samples[0]) == has_digit(theirs.samples[0]);
}

}  // namespace

std::vector<Join> find_joins(const std::vector<table::Table>& tables, engine::Engine& engine,
                             const std::stop_token& stop) {
  if (tables.size() < 2) return {};
  const std::vector<End> ends = possible_ends(tables);
  std::vector<Candidate> candidates;
  for (const End& to : ends) {
    if (!to.seems_unique && !to.is_code) continue;
    for (const End& from : ends) {
      const Candidate pair{&from, &to, naming(from, to)};
      if (is_worth_measuring(pair) && (pair.naming != Naming::unrelated || look_alike(from, to)))
        candidates.push_back(pair);
    }
  }
  std::ranges::stable_sort(candidates, std::greater{}, [](const Candidate& pair) {
    return std::tuple(pair.to->seems_unique, pair.naming, pair.to->is_code, pair.to->table->row_count);
  });

  Survey survey(engine, stop);
  std::vector<Join> joins;
  for (const auto& [from, to, naming] : candidates) {
    // A column refers to one thing, so its best candidate that holds is its only one.
    const auto settles_it = [&](const Join& join) {
      return (join.from == from->id && join.to_is_unique) || (join.from == to->id && join.to == from->id);
    };
    if (std::ranges::any_of(joins, settles_it)) continue;
    double overlap = survey.overlap(*from, *to).value_or(0);
    // The first rows of two long tables need not meet, so there the names must do.
    if (to->column->stats.from_sample && naming != Naming::unrelated) overlap = std::max(overlap, 0.5);
    if (overlap < (naming == Naming::unrelated ? 0.9 : 0.5)) continue;
    joins.push_back({from->id, to->id, survey.is_unique(*from), survey.is_unique(*to), overlap});
  }
  return joins;
}

}  // namespace sleuth::card
