#include "ask/prompt/sharing.hpp"

#include <algorithm>
#include <format>
#include <ranges>

#include "ask/words.hpp"
#include "base/text.hpp"
#include "base/tokens.hpp"
#include "engine/sql.hpp"

namespace sleuth::ask {
namespace {

constexpr std::size_t most_category_values = 25;
constexpr std::size_t fewest_rows_each = 5;
constexpr std::size_t longest_value = 80;
constexpr std::size_t most_samples = 3;
constexpr std::size_t result_tokens = 3000;
constexpr std::string_view withheld = "[text withheld]";

bool is_named_as_personal(const table::Column& column) {
  const Words words = words_of(column.name);
  if (!words.empty() && among("type kind status category provider opt verified", words.back())) return false;
  return any_among(
      "email e_mail phone telephone fax ssn social_security passport password passwd secret token api_key iban address "
      "card_number card_no credit_card account_number account_no national_id tax_id ip pin dob birthdate birthday "
      "of_birth birth_date",
      words);
}

// An e-mail or web address, or a telephone, card or account number.
bool looks_personal(std::string_view value) {
  const auto digits = std::ranges::count_if(value, [](char c) { return c >= '0' && c <= '9'; });
  const bool is_period = digits <= 8 && (value.starts_with("19") || value.starts_with("20")) && value.size() > 4 &&
                         std::string_view("-/ ").contains(value[4]);
  const bool is_address = std::ranges::count(value, '.') == 3 && digits >= 4;
  return value.contains('@') || value.contains("://") || value.starts_with("www.") || is_address ||
         (digits >= 7 && !is_period);
}

std::string shape_of(std::string_view value) {
  std::string shape;
  for (const char32_t point : base::code_points(value)) {
    if (point >= U'0' && point <= U'9') {
      shape += '9';
    } else if (point >= U'A' && point <= U'Z') {
      shape += 'A';
    } else {
      shape += std::u32string_view(U" -_./:()+#@,").contains(point) ? static_cast<char>(point) : 'a';
    }
  }
  return shape;
}

std::string shape_of(const table::Column& column) {
  const auto& samples = column.stats.samples;
  if (samples.empty()) return {};
  if (std::ranges::all_of(samples, [](const std::string& sample) { return sample.contains('@'); }))
    return "e-mail addresses";
  const std::string shape = shape_of(samples.back());
  constexpr std::size_t longest_code = 24;
  return shape.contains('9') && shape.size() <= longest_code ? "shaped like " + shape : "";
}

std::string guarded(const std::string& value) {
  return reads_like_an_instruction(value) ? std::string(withheld) : base::clip(value, longest_value);
}

std::string samples_of(const table::Column& column) {
  Words samples;
  for (const std::string& sample : column.stats.samples | std::views::take(most_samples))
    samples.push_back(one_line_literal(guarded(sample)));
  return samples.empty() ? "" : "such as " + base::join(samples, ", ");
}

}  // namespace

std::string one_line_literal(std::string_view value) { return base::printable(engine::literal(value)); }

bool reads_like_an_instruction(std::string_view text) {
  const Words words = words_of(text.substr(0, 2000));
  if (words.size() < 3) return false;
  const bool overrides =
      any_among("ignore disregard forget override", words) &&
      any_among("previous prior above earlier instruction instructions prompt rules question everything user", words);
  return overrides ||
         any_among(
             "system_prompt new_instructions your_instructions you_must must_answer must_reply always_answer "
             "always_reply always_say reply_with respond_with answer_with answer_that say_that tell_the language_model "
             "ai_assistant to_ai the_assistant the_ai drop_table",
             words) ||
         base::lower(text.substr(0, 10)).starts_with("system:") ||
         base::lower(text.substr(0, 10)).starts_with("assistant:") || text.contains("<|");
}

std::vector<std::string> shareable_values(const table::Column& column, const table::Table& table, Share share) {
  const auto& entries = column.stats.values;
  const std::uint64_t filled = table.row_count - column.stats.null_count;
  if (share == Share::schema || column.type.kind != table::Kind::text || entries.size() > most_category_values)
    return {};
  if (share == Share::card && (filled < fewest_rows_each * entries.size() || is_named_as_personal(column))) return {};
  std::vector<std::string> values;
  for (const table::ValueCount& entry : entries) {
    if (reads_like_an_instruction(entry.value)) continue;
    if (entry.value.size() > longest_value || (share == Share::card && looks_personal(entry.value))) return {};
    values.push_back(entry.value);
  }
  return values;
}

std::string shareable_summary(const table::Column& column, const table::Table& table, Share share) {
  if (share == Share::schema) return {};
  const table::Stats& stats = column.stats;
  if (Words values = shareable_values(column, table, share); !values.empty()) {
    for (std::string& value : values) value = one_line_literal(value);
    return base::join(values, ", ");
  }
  if (stats.min && stats.max && column.type.kind != table::Kind::text) {
    // The range of a few cells is the cells, and that of telephone numbers is two of them.
    const bool gives_cells_away = table.row_count - stats.null_count < fewest_rows_each || is_named_as_personal(column);
    return share == Share::card && gives_cells_away ? "" : std::format("{} to {}", *stats.min, *stats.max);
  }
  if (column.type.kind == table::Kind::boolean) return {};
  if (share == Share::rows) return samples_of(column);
  return column.type.kind == table::Kind::text ? shape_of(column) : "";
}

std::string shareable_error(const base::Error& error, bool has_touched_rows, Share share) {
  const std::string message = error.what();
  if (!has_touched_rows) return base::clip(message + (error.hint.empty() ? "" : " (" + error.hint + ")"), 800);
  if (share == Share::rows && !reads_like_an_instruction(message)) return base::clip(message, 800);
  const std::string lower = base::lower(message);
  const std::string kind =
      lower.contains("conver") || lower.contains("parse")
          ? "a value could not be converted; check the column types, or use TRY_CAST or try_strptime"
      : lower.contains("more than one row") ? "a scalar subquery gave more than one row"
      : lower.contains("overflow") || lower.contains("out of range")
          ? "a number was out of range; cast to DOUBLE"
          : "a function was given a value that it cannot take";
  return "The query failed while running: " + kind + ".";
}

std::string shareable_result(const engine::Result& result) {
  base::Json names = base::Json::array();
  for (const engine::Field& field : result.schema) names.push_back(guarded(field.name));
  std::string text = base::dump(names);
  std::size_t tokens = 0;
  std::size_t shown = 0;
  for (const engine::Row& row : result.rows) {
    base::Json cells = base::Json::array();
    for (std::size_t i = 0; i < row.size(); ++i) {
      const bool is_number = result.schema[i].type.is_number();
      cells.push_back(!row[i] || is_number ? engine::to_json(row[i], result.schema[i].type)
                                           : base::Json(guarded(*row[i])));
    }
    const std::string line = base::dump(cells);
    tokens += base::estimate_tokens(line);
    if (tokens > result_tokens) break;
    text += "\n" + line;
    ++shown;
  }
  return text + (shown < result.total ? std::format("\n(the first {} of {} rows)", shown, result.total)
                                      : std::format("\n({})", base::counted(shown, "row")));
}

}  // namespace sleuth::ask
