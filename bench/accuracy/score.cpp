#include "score.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <optional>
#include <string>
#include <vector>

#include "base/text.hpp"

namespace sleuth::accuracy {
namespace {

struct Cell {
  std::optional<double> number;
  std::string text;
};

using Rows = std::vector<std::vector<Cell>>;

Cell cell_from(const base::Json& value) {
  if (value.is_number()) return {.number = value.get<double>()};
  std::string text = base::lower(base::trim(value.is_string() ? value.get<std::string>() : base::dump(value)));
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error == std::errc{} && end == text.data() + text.size() && std::isfinite(number)) return {.number = number};
  if (text == "yes") text = "true";
  if (text == "no") text = "false";
  if (text.ends_with(" 00:00:00")) text.resize(text.size() - 9);
  if (text.size() == 7 && text[4] == '-') text += "-01";
  return {.text = text};
}

bool same(const Cell& got, const Cell& wanted) {
  if (!got.number || !wanted.number) return !got.number && !wanted.number && got.text == wanted.text;
  return std::abs(*got.number - *wanted.number) <= std::max(0.01 + 1e-9, std::abs(*wanted.number) * 1e-6);
}

Rows rows_from(const base::Json& rows) {
  Rows made;
  for (const base::Json& row : rows) {
    made.emplace_back();
    for (const base::Json& value : row) made.back().push_back(cell_from(value));
  }
  return made;
}

// Whether the `chosen` columns of `got` equal the first columns of `wanted`.
bool agrees(const Rows& got, const std::vector<std::size_t>& chosen, const Rows& wanted, bool ordered) {
  const auto same_row = [&](std::size_t ours, std::size_t theirs) {
    for (std::size_t i = 0; i < chosen.size(); ++i) {
      if (!same(got[ours][chosen[i]], wanted[theirs][i])) return false;
    }
    return true;
  };
  std::vector<bool> used(got.size());
  for (std::size_t row = 0; row < wanted.size(); ++row) {
    std::size_t match = ordered ? row : 0;
    while (!ordered && match < got.size() && (used[match] || !same_row(match, row))) ++match;
    if (match == got.size() || !same_row(match, row)) return false;
    used[match] = true;
  }
  return true;
}

bool some_columns_agree(const Rows& got, std::vector<std::size_t>& chosen, const Rows& wanted, bool ordered) {
  if (chosen.size() == wanted.front().size()) return true;
  for (std::size_t column = 0; column < got.front().size(); ++column) {
    if (std::ranges::contains(chosen, column)) continue;
    chosen.push_back(column);
    if (agrees(got, chosen, wanted, ordered) && some_columns_agree(got, chosen, wanted, ordered)) return true;
    chosen.pop_back();
  }
  return false;
}

bool matches(const Rows& got, const Rows& wanted, bool ordered) {
  if (got.size() != wanted.size()) return false;
  std::vector<std::size_t> chosen;
  return got.empty() || some_columns_agree(got, chosen, wanted, ordered);
}

Rows as_column(const std::vector<Cell>& row) {
  Rows rows;
  for (const Cell& cell : row) rows.push_back({cell});
  return rows;
}

}  // namespace

Verdict score(const Question& question, const base::Json& printed) {
  if (!printed.is_object() || !printed.contains("result")) return Verdict::declined;
  const base::Json& result = printed["result"];
  if (result.is_null()) return question.answer.is_null() ? Verdict::right : Verdict::declined;
  if (question.answer.is_null()) return Verdict::wrong;
  const Rows got = rows_from(result.at("rows"));
  const Rows wanted = rows_from(question.answer);
  const bool turned = got.size() == 1 && !wanted.empty() && wanted.front().size() == 1;
  const bool right =
      matches(got, wanted, question.ordered) || (turned && matches(as_column(got.front()), wanted, question.ordered));
  return right ? Verdict::right : Verdict::wrong;
}

}  // namespace sleuth::accuracy
