#include "serve/views.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "model/local.hpp"
#include "reply/json.hpp"

namespace sleuth::serve {
namespace {

using base::Json;

Json columns_of(const ask::Step& step) {
  Json columns = Json::array();
  for (const ask::ColumnStyle& style : step.styles) {
    columns.push_back({{"label", style.label}, {"is_number", style.kind == ask::ColumnStyle::Kind::quantity}});
  }
  return columns;
}

void add_cells(Json& view, const ask::Chart& chart) {
  view["x_cells"] = chart.x;
  view["x_format"] = reply::name_of(chart.x_style.format);
  view["x_unit"] = chart.x_style.unit;
  for (std::size_t i = 0; i < chart.series.size(); ++i) {
    Json& cells = view["series"][i]["cells"] = Json::array();
    for (const auto& value : chart.series[i].values) cells.push_back(value ? ask::spell(*value, chart.y_style) : "");
  }
}

// The tables of a glob or a folder can each have a path of their own.
const File& file_of(const table::Table& table, const std::vector<SharedFile>& files) {
  auto found = std::ranges::find(files, table.path, &File::input);
  if (found != files.end()) return **found;
  found = std::ranges::find_if(files, [&](const SharedFile& file) {
    return table.path.starts_with(file->input.substr(0, file->input.find_first_of("*?[{")));
  });
  return found == files.end() ? *files.front() : **found;
}

Json offer_of(const model::LocalModel& local) { return {{"name", local.name}, {"bytes", local.bytes}}; }

std::string_view name_of(base::Fault fault) {
  if (fault == base::Fault::declined) return "declined";
  return fault == base::Fault::cancelled ? "cancelled" : "failed";
}

}  // namespace

Json grid_view(const ask::Step& step) {
  return {{"columns", columns_of(step)},
          {"cells", ask::spell(step.result.rows, step.styles)},
          {"total", step.result.total}};
}

Json event_view(const ask::Event& event) {
  Json view = ask::to_json(event);
  if (const auto* result = std::get_if<ask::event::Result>(&event)) view["columns"] = columns_of(result->step);
  if (const auto* chart = std::get_if<ask::event::Chart>(&event)) add_cells(view["chart"], chart->chart);
  return view;
}

Json model_view(const ask::Conversation& conversation) {
  const model::Choice choice = conversation.choice();
  return {{"planner_first", choice.planner_first || !choice.model},
          {"name", choice.model ? Json(choice.model->name()) : Json()},
          {"is_private", choice.model && choice.model->is_private()},
          {"share", ask::name_of(conversation.share())},
          {"download", choice.can_download ? offer_of(model::find_local_model()) : Json()}};
}

Json tables_view(const Workspace& workspace, const Uploads& uploads) {
  Json tables = Json::array();
  for (const table::Table& table : workspace.dataset->tables()) {
    Json notes = Json::array();
    for (const table::Note& note : table.notes) {
      notes.push_back({{"text", uploads.without_folders(note.text)}, {"assumed", note.assumed}});
    }
    const File& file = file_of(table, workspace.contents.files);
    tables.push_back({{"name", table.name},
                      {"file", file.name},
                      {"sheet", table.sheet},
                      {"is_sample", file.origin == File::Origin::sample},
                      {"rows", table.row_count},
                      {"size", table::size_in_words(table)},
                      {"columns", table.columns.size()},
                      {"notes", notes}});
  }
  return tables;
}

Json reading_view(const read::Options& reading) {
  return {{"date_order", reading.date_order},
          {"decimal", reading.decimal},
          {"header_row", reading.header_row.value_or(0)},
          {"keep_totals", reading.keep_totals}};
}

read::Options with_choices(read::Options reading, const Json& view) {
  reading.date_order = view.at("date_order");
  reading.decimal = view.at("decimal");
  const std::size_t header_row = view.at("header_row");
  reading.header_row = header_row > 0 ? std::optional(header_row) : std::nullopt;
  reading.keep_totals = view.at("keep_totals");
  return reading;
}

Json error_view(const std::exception& failure, const Uploads& uploads) {
  const auto* known = dynamic_cast<const base::Error*>(&failure);
  const base::Error error = known != nullptr ? *known : base::Error(failure.what());
  return {{"type", "error"},
          {"fault", name_of(error.fault)},
          {"error", uploads.without_folders(error.what())},
          {"hint", uploads.without_folders(error.hint)},
          {"suggestions", error.suggestions}};
}

}  // namespace sleuth::serve
