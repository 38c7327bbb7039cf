#pragma once

#include <cstddef>
#include <deque>
#include <mutex>
#include <span>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "infer/column.hpp"
#include "read/settings.hpp"
#include "read/wanted.hpp"

namespace sleuth::read {

/// The columns of a table that is being read. They are matched by name, and any block may bring new ones.
class Columns {
 public:
  struct Column {
    Column(std::size_t index, layout::Heading named, const infer::Context& context, std::size_t exact_distinct_up_to)
        : id(index), heading(std::move(named)), typer(context, exact_distinct_up_to) {}

    std::size_t id;  // From 0, in no lasting order.
    layout::Heading heading;
    infer::ColumnTyper typer;
    bool is_wanted = true;
    std::pair<std::size_t, std::size_t> first_seen{~0UZ, 0};  // The block, and the place in it.
  };

  /// `first` is the table's first source, and `size` the bytes of all of them.
  Columns(const Settings& settings, Wanted wanted, const Source& first, std::uint64_t size);

  /// The columns that a block of the table has. Safe to call from many threads, unlike the rest.
  [[nodiscard]] std::vector<Column*> match(std::span<const layout::Heading> headings, std::size_t block);
  /// A column of text that comes last, and whose name no other has.
  [[nodiscard]] Column& add_last(const std::string& name);

  /// Whether a wanted column leaves a decimal mark or a date order to others, of which some are not wanted.
  [[nodiscard]] bool lacks_neighbours() const;
  void want_all();
  /// Lets the columns that settle a decimal mark or a date order decide for those that do not.
  void share_conventions();
  /// In the order of their first appearance.
  [[nodiscard]] std::vector<const Column*> in_order() const;
  [[nodiscard]] const Column& operator[](std::size_t id) const { return columns_[id]; }

 private:
  const Settings& settings_;
  Wanted wanted_;
  const Source& first_;
  std::uint64_t size_;
  std::mutex mutex_;
  std::deque<Column> columns_;
  std::unordered_map<std::string, Column*> by_key_;
};

}  // namespace sleuth::read
