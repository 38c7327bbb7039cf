#include "card/values.hpp"

#include <format>
#include <map>
#include <ranges>
#include <set>

#include "base/text.hpp"
#include "card/statistics.hpp"
#include "engine/sql.hpp"
#include "table/text_search.hpp"

namespace sleuth::card {
namespace {

namespace phrase = engine::phrase;
using engine::identifier;
using engine::literal;

bool lists_its_values(const table::Column& column) {
  return !column.stats.from_sample && (!column.stats.values.empty() || column.stats.distinct_count == 0);
}

}  // namespace

std::vector<ValueMatch> find_values(const Dataset& dataset, const std::vector<std::string>& phrases,
                                    const std::stop_token& stop) {
  const engine::Dialect dialect = dataset.dialect();
  std::multimap<std::string, std::size_t> wanted;
  std::set<std::string> spellings;
  std::size_t longest = 0;
  for (std::size_t i = 0; i < phrases.size(); ++i) {
    const std::string typed = base::utf8(base::code_points(base::trim(phrases[i])));
    const std::string& folded = wanted.emplace(base::fold(typed), i)->first;
    spellings.insert(literal(folded));
    if (folded != base::lower(typed)) spellings.insert(dialect(phrase::folded, literal(typed)));
    longest = std::max(longest, typed.size());
  }

  std::vector<ValueMatch> matches;
  // base::fold has the last word on whatever the engine finds.
  const auto consider = [&](ColumnId column, const std::string& value, std::uint64_t count) {
    const auto [first, last] = wanted.equal_range(base::fold(value));
    for (auto one = first; one != last; ++one) matches.push_back({one->second, column, value, count});
  };

  const table::TextSearch search(wanted | std::views::keys | std::ranges::to<std::set>());
  std::vector<std::string> scans;
  const auto& tables = dataset.profiled_tables(stop);
  for (std::size_t t = 0; t < tables.size() && !phrases.empty(); ++t) {
    for (std::size_t c = 0; c < tables[t].columns.size(); ++c) {
      const table::Column& column = tables[t].columns[c];
      if (column.type.kind != table::Kind::text) continue;
      if (lists_its_values(column)) {
        for (const auto& [value, count] : column.stats.values) consider({t, c}, value, count);
        continue;
      }
      if (tables[t].blocks) {
        for (const auto& [value, count] : search.in(*tables[t].blocks, c, stop)) consider({t, c}, value, count);
        continue;
      }
      scans.push_back(std::format("SELECT {} AS t, {} AS c, CAST({} AS VARCHAR) AS v FROM {}", t, c,
                                  identifier(column.name), identifier(tables[t].name)));
    }
  }

  constexpr std::size_t scans_at_once = 40;
  constexpr std::size_t most_matches = 10'000;
  const std::string list = base::join(std::vector(spellings.begin(), spellings.end()), ", ");
  const std::string is_wanted =
      dialect(phrase::folds_to, "v", list, dialect(phrase::folded, "v"), std::to_string(3 * longest + 16));
  for (std::size_t first = 0; first < scans.size(); first += scans_at_once) {
    const auto batch = std::span(scans).subspan(first, std::min(scans_at_once, scans.size() - first));
    const std::string sql = std::format("SELECT t, c, v, count(*) FROM ({}) WHERE {} GROUP BY 1, 2, 3 ORDER BY 1, 2, 3",
                                        base::join(batch, " UNION ALL "), is_wanted);
    for (const engine::Row& row : dataset.engine().run(sql, survey_limits(most_matches, stop)).rows) {
      consider({std::stoul(*row[0]), std::stoul(*row[1])}, *row[2], std::stoull(*row[3]));
    }
  }
  return matches;
}

std::vector<std::string> nearest_values(const Dataset& dataset, ColumnId id, const std::string& text, std::size_t count,
                                        const std::stop_token& stop) {
  const table::Table& table = dataset.profiled_tables(stop).at(id.table);
  const table::Column& column = table.columns.at(id.column);
  std::vector<std::string> candidates;
  if (lists_its_values(column)) {
    for (const auto& entry : column.stats.values) candidates.push_back(entry.value);
  } else {
    constexpr std::size_t shortlist = 50;
    const engine::Dialect dialect = dataset.dialect();
    const std::string value = dialect(phrase::folded, "v");
    const std::string sought = literal(base::fold(base::clip(text, 200)));
    const std::string sql = std::format(
        "SELECT v FROM (SELECT DISTINCT CAST({0} AS VARCHAR) AS v FROM {1} WHERE {0} IS NOT NULL) "
        "ORDER BY {2} DESC, {3} DESC, v LIMIT {4}",
        identifier(column.name), identifier(table.name), dialect(phrase::has_text, value, sought),
        dialect(phrase::likeness, std::format("substr({}, 1, 200)", value), sought), shortlist);
    for (const engine::Row& row : dataset.engine().run(sql, survey_limits(shortlist, stop)).rows)
      candidates.push_back(*row[0]);
  }
  return base::nearest(text, candidates, count);
}

}  // namespace sleuth::card
