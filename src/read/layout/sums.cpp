#include "read/layout/sums.hpp"

#include <algorithm>
#include <cmath>

namespace sleuth::read::layout {
namespace {

bool is_sum(double figure, double sum, std::uint64_t rows, const table::Type& type) {
  const double gap = std::abs(figure - sum);
  if (gap <= 1e-12 * std::abs(sum)) return true;
  const double last_place = type.kind == table::Kind::real ? 0.01 : 1;
  const double rounding = last_place * std::min(static_cast<double>(rows) / 2, std::sqrt(static_cast<double>(rows)));
  return gap <= rounding && std::abs(sum) >= 100 * rounding;
}

bool is_mean(double figure, double mean, const table::Type& type) {
  const double whole = type.kind == table::Kind::real ? 1 : std::pow(10, type.scale);
  return std::abs(figure - mean) <= std::max(1e-9 * std::abs(mean), std::min(whole / 2, std::abs(mean) / 50));
}

/// Round figures agree by chance far more often than others.
double without_trailing_zeros(double figure) {
  for (figure = std::abs(figure); figure >= 10 && std::fmod(figure, 10) == 0;) figure /= 10;
  return std::max(figure, 1.0);
}

}  // namespace

void Sums::add(std::span<const double> figures) {
  for (std::size_t i = 0; i < figures.size(); ++i) columns[i] += std::isnan(figures[i]) ? 0 : figures[i];
  ++rows;
}

Sums Sums::operator+(Sums other) const {
  for (std::size_t i = 0; i < columns.size(); ++i) other.columns[i] += columns[i];
  other.rows += rows;
  return other;
}

Sums Sums::operator-(Sums other) const {
  for (std::size_t i = 0; i < columns.size(); ++i) other.columns[i] = columns[i] - other.columns[i];
  other.rows = rows - other.rows;
  return other;
}

Agreement compare(std::span<const double> figures, const Sums& sums, std::span<const table::Type> types,
                  Summary summary) {
  Agreement agreement{.rows = sums.rows};
  for (std::size_t i = 0; i < figures.size() && sums.rows > 0; ++i) {
    const auto sum = static_cast<double>(sums.columns[i]);
    if (std::isnan(figures[i]) || (figures[i] == 0 && sum == 0)) continue;
    const bool is_equal = summary == Summary::sum ? is_sum(figures[i], sum, sums.rows, types[i])
                                                  : is_mean(figures[i], sum / static_cast<double>(sums.rows), types[i]);
    ++(is_equal ? agreement.equal : agreement.unequal);
    if (is_equal) agreement.odds *= without_trailing_zeros(figures[i]);
  }
  return agreement;
}

}  // namespace sleuth::read::layout
