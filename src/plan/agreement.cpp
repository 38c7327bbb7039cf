#include "plan/agreement.hpp"

#include <algorithm>
#include <format>

#include "plan/write/english.hpp"

namespace sleuth::plan {
namespace {

constexpr std::size_t most_rivals = 4;

// The rows that say what the answer is: of a ranking only the names, in order; of anything else all, in any order.
std::optional<std::vector<engine::Row>> essence(const Candidate& candidate, Probes& probes) {
  const engine::Result& result = probes.run(candidate.statement.sql);
  if (result.truncated()) return std::nullopt;
  std::vector<engine::Row> rows = result.rows;
  const bool ranks = candidate.plan.query.cut.has_value();
  for (engine::Row& row : rows) {
    if (ranks) row.resize(std::max<std::size_t>(candidate.statement.keys.size(), 1));
    for (engine::Cell& cell : row)
      cell = engine::to_number(cell).transform([](double value) { return std::format("{:.10g}", value); }).or_else([&] {
        return cell;
      });
    if (!ranks) std::ranges::sort(row);
  }
  if (!ranks) std::ranges::sort(rows);
  return rows;
}

// Whether two results have a column in common, as the highest price and the dearest product have.
bool share_column(const engine::Result& one, const engine::Result& other) {
  const auto cells = [](const engine::Result& result, std::size_t column) {
    std::vector<engine::Cell> found;
    found.reserve(result.rows.size());
    for (const engine::Row& row : result.rows) found.push_back(row[column]);
    std::ranges::sort(found);
    return found;
  };
  for (std::size_t ours = 0; ours < one.schema.size() && one.total == other.total; ++ours) {
    for (std::size_t theirs = 0; theirs < other.schema.size(); ++theirs) {
      if (cells(one, ours) == cells(other, theirs) && (ours + 1 == one.schema.size() || one.total == 1)) return true;
    }
  }
  return false;
}

// A team plays as many games at home as away, so equal counts of different rows, or of different columns, prove
// nothing.
bool read_alike(const Exprs& one, const Exprs& other, Probes& probes) {
  if (one.size() != other.size()) return true;
  return std::ranges::equal(one, other, [&](const Expr& ours, const Expr& theirs) {
    const auto left = sole_column(ours);
    const auto right = sole_column(theirs);
    return !left || !right || left->table != right->table || probes.determines(*left, *right) ||
           probes.determines(*right, *left);
  });
}

bool may_agree(const Query& one, const Query& other, Probes& probes) {
  const bool count =
      !one.cut && std::ranges::all_of(one.outputs, is_count) && std::ranges::all_of(other.outputs, is_count);
  return read_alike(one.filters, other.filters, probes) && (!count || read_alike(one.outputs, other.outputs, probes));
}

// The same rows, of which `wider` shows more columns.
bool shows_more(const Query& wider, const Query& other, const Catalog& catalog) {
  const auto is_shown = [&](const Expr& output) { return includes(wider.outputs, output); };
  const auto is_unique = [&](const Expr& output) {
    return catalog.column(output) != nullptr && catalog.column(output)->unique;
  };
  const auto is_plain = [&](const Query& query) {
    return !query.is_grouped() && !query.cut && query.order.empty() &&
           (!query.distinct || std::ranges::any_of(query.outputs, is_unique));
  };
  return is_plain(wider) && is_plain(other) && wider.table == other.table &&
         std::ranges::equal(wider.filters, other.filters, same) && std::ranges::all_of(other.outputs, is_shown);
}

}  // namespace

void merge_listings(std::vector<Candidate>& rivals, const Catalog& catalog) {
  for (std::size_t at = rivals.size(); at-- > 1;) {
    if (shows_more(rivals[at].plan.query, rivals.front().plan.query, catalog))
      rivals.front() = {rivals[at].plan, rivals[at].statement, rivals.front().cost};
    else if (!shows_more(rivals.front().plan.query, rivals[at].plan.query, catalog))
      continue;
    rivals.erase(rivals.begin() + static_cast<long>(at));
  }
}

std::optional<std::string> disagreement(const std::vector<Candidate>& rivals, const Catalog& catalog, Probes& probes) {
  for (const Candidate& rival : std::span(rivals).subspan(1)) {
    const bool is_comparable =
        rivals.size() <= most_rivals && may_agree(rivals.front().plan.query, rival.plan.query, probes);
    const auto first = is_comparable ? essence(rivals.front(), probes) : std::nullopt;
    if (first && !first->empty() && first == essence(rival, probes)) continue;
    const bool is_dearer = rival.cost > rivals.front().cost;
    if (is_dearer && rivals.size() <= most_rivals &&
        share_column(probes.run(rivals.front().statement.sql), probes.run(rival.statement.sql)))
      continue;
    const auto reading = [&](const Candidate& one) {
      const std::string text = English(catalog, one.plan.query.rows_name).reading(one.plan.query);
      return text.substr(0, text.size() - 1);
    };
    return std::format("the question could mean \"{}\" or \"{}\"", reading(rivals.front()), reading(rival));
  }
  return std::nullopt;
}

}  // namespace sleuth::plan
