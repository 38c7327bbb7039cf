// The numbers that a text states, and whether they have a source.
#pragma once

#include <chrono>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace sleuth::ask {

struct Figure {
  double value = 0;     // Without its sign. Not a number for digits of a script that is not read here.
  double rounding = 0;  // Half of its last digit: 0.05 million for "4.2M".
  bool is_percent = false;
  bool is_word = false;
};

/// Digits of any script, and English number words: "twelve", "a third", "doubled". A date gives its three parts.
/// "Q3", "the first half" and "the one that" state no figure.
[[nodiscard]] std::vector<Figure> figures_in(std::string_view text);

/// The day that `text` starts with, as YYYY-MM-DD.
[[nodiscard]] std::optional<std::chrono::sys_days> day_in(const std::string& text);

/// The figures that a text may state.
class Grounds {
 public:
  void add(double value);
  void add_figures_of(std::string_view text);
  /// A computed value, which a text may round.
  void add_computed(double value);
  /// A name or a value that a text may quote whole, whatever digits it holds.
  void add_name(std::string_view name);

  /// If `text` starts with YYYY-MM-DD or is YYYY-MM: that date in its usual spellings, and its year. Its day and month
  /// ground no other figure.
  bool add_date(std::string_view text);

  [[nodiscard]] bool cover(const Figure& figure) const;
  [[nodiscard]] bool cover(std::string_view text) const;

 private:
  std::set<double> exact_;
  std::set<double> computed_;
  std::set<std::string> names_;
};

}  // namespace sleuth::ask
