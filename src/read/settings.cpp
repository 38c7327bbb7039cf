#include "read/settings.hpp"

#include <algorithm>
#include <format>
#include <optional>

#include "base/error.hpp"
#include "base/names.hpp"
#include "base/text.hpp"

namespace sleuth::read {
namespace {

base::Error misused(std::string_view option, std::string_view value, std::string hint) {
  return {base::Fault::usage, std::format("{} cannot be \"{}\"", option, base::printable(base::clip(value, 40))),
          std::move(hint)};
}

char delimiter_named(const std::string& name) {
  if (name == "tab" || name == "\\t") return '\t';
  if (name.size() <= 1 && name.find_first_of("\"\r\n") == std::string::npos && name[0] >= 0) return name[0];
  throw misused("--delimiter", name, "give one plain character, or tab");
}

std::optional<infer::DateOrder> order_named(const std::string& name) {
  const std::string lower = base::lower(name);
  if (lower.empty()) return std::nullopt;
  if (lower == "dmy") return infer::DateOrder::dmy;
  if (lower == "mdy") return infer::DateOrder::mdy;
  if (lower == "ymd") return infer::DateOrder::ymd;
  throw misused("--date-order", name, "use dmy, mdy or ymd");
}

}  // namespace

Settings::Settings(const Options& chosen) : options(chosen), delimiter(delimiter_named(chosen.delimiter)) {
  if (options.header_row == 0)
    throw misused("--header-row", "0", "rows count from 1; --no-header is for a file without one");
  if (options.header_row && options.no_header) {
    throw base::Error(base::Fault::usage, "--header-row and --no-header contradict each other", "give only one");
  }
  if (!options.decimal.empty() && options.decimal != "." && options.decimal != ",")
    throw misused("--decimal", options.decimal, "use . or ,");
  context_ = {.forced = options.all_text ? infer::Forced::text : infer::Forced::no,
              .chosen_mark = options.decimal[0],
              .chosen_order = order_named(options.date_order)};
  for (const std::string& choice : options.types) {
    const std::size_t equals = choice.rfind('=');
    if (equals == std::string::npos) throw misused("--type", choice, "write COLUMN=TYPE, as in zip=text");
    types_.push_back({choice.substr(0, equals), infer::forced_type_named(choice.substr(equals + 1))});
  }
}

bool Settings::ChosenType::is_for(const std::string& name, const std::string& header) const {
  return column == header || base::snake_case(column) == name;
}

infer::Context Settings::context_for(const layout::Heading& heading) const {
  infer::Context context = context_;
  context.is_duration = infer::names_duration(heading.name);
  context.named_notations = infer::notations_named_by(heading.name);
  for (const ChosenType& chosen : types_) {
    if (chosen.is_for(heading.name, heading.header)) context.forced = chosen.type;
  }
  return context;
}

void Settings::check_types_were_used(const std::vector<table::Table>& tables) const {
  for (const ChosenType& chosen : types_) {
    std::vector<std::string> names;
    bool is_used = false;
    for (const table::Table& table : tables) {
      for (const auto* columns : {&table.columns, &table.unread}) {
        for (const table::Column& column : *columns) {
          names.push_back(column.name);
          is_used |= chosen.is_for(column.name, column.header);
        }
      }
    }
    if (names.empty())
      throw base::Error(base::Fault::usage, "--type does not apply to Parquet, which has its own types",
                        "use CAST in a query");
    if (!is_used) throw base::unknown_name("column", chosen.column, names);
  }
}

}  // namespace sleuth::read
