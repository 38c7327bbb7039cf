// The arithmetic of totals.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "table/table.hpp"

namespace sleuth::read::layout {

/// One row's figure in each column of numbers, in units of the column's last place. A missing one is NaN.
using Figures = std::vector<double>;

struct Sums {
  std::vector<long double> columns;
  std::uint64_t rows = 0;

  void add(std::span<const double> figures);
  [[nodiscard]] Sums operator+(Sums other) const;
  [[nodiscard]] Sums operator-(Sums other) const;
};

/// How well a row's figures agree with the sums, or the means, of some rows.
struct Agreement {
  std::uint64_t rows = 0;
  std::size_t equal = 0;  // Columns; a zero counts in neither.
  std::size_t unequal = 0;
  double odds = 1;  // Roughly, against so much agreement by chance.
};

enum class Summary { sum, mean };

/// Allows for addends that were rounded when the file was saved, where that is a small part of the sum.
[[nodiscard]] Agreement compare(std::span<const double> figures, const Sums& sums, std::span<const table::Type> types,
                                Summary summary = Summary::sum);

}  // namespace sleuth::read::layout
