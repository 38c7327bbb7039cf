#pragma once

#include <string>
#include <string_view>

namespace sleuth::read {

/// The columns that a call can use, going by the words that it was given. It errs towards more.
class Wanted {
 public:
  /// Every column.
  Wanted() = default;
  /// Those whose name or header stands in `names`, or in `conditions`, which are SQL.
  Wanted(std::string_view names, std::string_view conditions);

  [[nodiscard]] bool is_all() const { return is_all_; }
  [[nodiscard]] bool includes(std::string_view name, std::string_view header) const;
  /// A condition that names the table can reach all of it: through a subquery, or as one value.
  [[nodiscard]] Wanted of_table(std::string_view name) const;
  [[nodiscard]] Wanted with(std::string_view name) const;

 private:
  bool is_all_ = true;
  std::string text_;
  std::string words_;  // In snake case, with an underscore at each end, as are those of the conditions.
  std::string condition_words_;
};

}  // namespace sleuth::read
