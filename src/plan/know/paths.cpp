#include "plan/know/paths.hpp"

#include <algorithm>
#include <set>

namespace sleuth::plan {

Paths::Paths(const card::Dataset& dataset, const std::stop_token& stop)
    : count_(dataset.tables().size()), paths_(count_ * count_) {
  constexpr double least_overlap = 0.5;
  const auto add = [this](const card::Join& join) {
    const auto is_known = [&](const card::Join& edge) { return edge.from == join.from && edge.to == join.to; };
    if (std::ranges::none_of(edges_, is_known)) edges_.push_back(join);
  };
  for (const card::Join& join : count_ > 1 ? dataset.joins(stop) : std::vector<card::Join>()) {
    if (!join.to_is_unique || join.overlap < least_overlap || join.from.table == join.to.table) continue;
    add(join);
  }
  // A department has a head, but those who work in it are the employees that point at it.
  const std::vector<card::Join> found = edges_;
  std::erase_if(edges_, [&](const card::Join& join) {
    return join.from_is_unique && std::ranges::any_of(found, [&](const card::Join& other) {
             return !other.from_is_unique && other.from.table == join.to.table && other.to.table == join.from.table;
           });
  });
  // Going back along a one-to-one join repeats nothing either, but may find no row. A table that pairs two others is
  // one-to-one only by chance.
  for (const card::Join& join : std::vector(edges_)) {
    const auto pairs = [&](const card::Join& other) {
      return other.overlap > 0 && other.from.table == join.from.table && other.from != join.from;
    };
    if (join.from_is_unique && std::ranges::none_of(edges_, pairs))
      add({.from = join.to, .to = join.from, .from_is_unique = true, .to_is_unique = true});
  }
  for (std::size_t start = 0; start < count_; ++start) search_from(start);
}

void Paths::search_from(std::size_t start) {
  const auto path_to = [&](std::size_t table) -> std::optional<Path>& { return paths_[start * count_ + table]; };
  path_to(start).emplace();
  std::set<std::size_t> seen{start};
  for (std::set<std::size_t> frontier{start}; !frontier.empty();) {
    std::set<std::size_t> next;
    for (const card::Join& edge : edges_) {
      if (!frontier.contains(edge.from.table) || seen.contains(edge.to.table)) continue;
      std::optional<Path>& path = path_to(edge.to.table);
      path = next.insert(edge.to.table).second ? path_to(edge.from.table) : std::nullopt;
      if (path) path->push_back(edge);
    }
    seen.insert_range(next);
    frontier = std::move(next);
  }
}

const std::optional<Path>& Paths::between(std::size_t from, std::size_t to) const { return paths_[from * count_ + to]; }

std::vector<std::size_t> Paths::roots(const std::vector<std::size_t>& tables) const {
  for (const std::size_t table : tables) {
    if (std::ranges::all_of(tables, [&](std::size_t other) { return reaches(table, other); })) return {table};
  }
  std::vector<std::size_t> best;
  std::size_t fewest = count_;
  for (std::size_t root = 0; root < count_; ++root) {
    if (!std::ranges::all_of(tables, [&](std::size_t other) { return reaches(root, other); })) continue;
    std::set<std::size_t> joined;
    for (const std::size_t table : tables) {
      for (const card::Join& join : *between(root, table)) joined.insert(join.to.table);
    }
    if (joined.size() < fewest) best.clear();
    fewest = std::min(fewest, joined.size());
    if (joined.size() == fewest) best.push_back(root);
  }
  return best;
}

bool Paths::may_lack(std::size_t from, std::size_t to) const {
  const auto& path = between(from, to);
  return path && std::ranges::contains(*path, 0.0, &card::Join::overlap);
}

bool Paths::joins_on(card::ColumnId column) const {
  return std::ranges::any_of(edges_, [&](const card::Join& edge) { return edge.from == column || edge.to == column; });
}

std::optional<card::ColumnId> Paths::target(card::ColumnId column) const {
  const auto found =
      std::ranges::find_if(edges_, [&](const card::Join& edge) { return edge.from == column && edge.overlap > 0; });
  return found == edges_.end() ? std::nullopt : std::optional(found->to);
}

}  // namespace sleuth::plan
