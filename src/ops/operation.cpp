#include "ops/operation.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "base/tokens.hpp"
#include "ops/job.hpp"
#include "ops/tools.hpp"

namespace sleuth::ops {
namespace {

// A stray word makes a column of numbers text, and the reading note is what says so.
void explain_text_columns(const card::Dataset& dataset, base::Error& error) {
  constexpr std::size_t most_notes = 3;
  std::vector<std::string> notes;
  for (const table::Table& table : dataset.tables()) {
    for (const table::Note& note : table.notes) {
      const auto column = std::ranges::find(table.columns, note.column, &table::Column::name);
      const bool is_text = column != table.columns.end() && column->type.kind == table::Kind::text;
      if (is_text && notes.size() < most_notes) notes.push_back(note.text);
    }
  }
  if (!notes.empty()) error.hint = base::join(notes, ". ");
}

}  // namespace

const std::vector<Operation>& operations() {
  static const std::vector<Operation> all{describe_tool(), sample_tool(),          count_tool(),
                                          profile_tool(),  distinct_tool(),        aggregate_tool(),
                                          filter_tool(),   find_duplicates_tool(), query_tool()};
  return all;
}

read::Wanted columns_wanted(const Operation& operation, const Arguments& arguments) {
  if (!operation.names_columns_given) return {};
  std::string names;
  for (const Parameter& parameter : operation.parameters) {
    const bool is_list = parameter.kind == Parameter::Kind::list;
    if (!is_list && parameter.name != "column") continue;
    const std::string given =
        is_list ? base::join(arguments.list(parameter.name), ",") : arguments.text(parameter.name);
    if (parameter.name == operation.names_columns_given && base::snake_case(given).empty()) return {};
    names += given + ",";
  }
  return {names, arguments.text("where") + " " + arguments.text("having")};
}

base::Json perform(const Operation& operation, const card::Dataset& dataset, const Arguments& arguments,
                   const std::stop_token& stop) {
  Job job(dataset, arguments, stop);
  base::Json envelope = {{"op", operation.name}};
  try {
    envelope.update(operation.run(job));
  } catch (base::Error& error) {
    if (std::string_view(error.what()).contains("VARCHAR")) explain_text_columns(dataset, error);
    throw;
  }
  envelope.update(job.remarks());
  envelope["~tokens"] = 0;
  envelope["~tokens"] = base::estimate_tokens(base::dump(envelope));
  return envelope;
}

base::Json failure(const std::string& op, const base::Error& error) {
  return {{"op", op}, {"error", error.what()}, {"hint", error.hint}};
}

}  // namespace sleuth::ops
