#include "ask/saved.hpp"

#include <format>

#include "base/environment.hpp"
#include "base/error.hpp"
#include "base/file.hpp"
#include "engine/trino/address.hpp"
#include "reply/json.hpp"

namespace sleuth::ask {
namespace {

using base::Json;
namespace fs = std::filesystem;

constexpr std::string_view format_name = "sleuth-answer";
// Raise it only for a change that an older release would misread; added keys are ignored.
constexpr int format_version = 1;

bool is_path(const std::string& input) { return input != "-" && !engine::trino::is_address(input); }

Json reading_json(const card::Sources& sources) {
  const read::Options& options = sources.reading;
  return {{"table", sources.table},
          {"delimiter", options.delimiter},
          {"encoding", options.encoding},
          {"header_row", options.header_row.value_or(0)},
          {"no_header", options.no_header},
          {"date_order", options.date_order},
          {"decimal", options.decimal},
          {"types", options.types},
          {"keep_totals", options.keep_totals},
          {"all_text", options.all_text},
          {"source_column", options.source_column}};
}

card::Sources sources_from(const Json& value, const fs::path& folder) {
  const Json reading = value.value("reading", Json::object());
  card::Sources sources{.reading = {.delimiter = reading.value("delimiter", ""),
                                    .encoding = reading.value("encoding", ""),
                                    .no_header = reading.value("no_header", false),
                                    .date_order = reading.value("date_order", ""),
                                    .decimal = reading.value("decimal", ""),
                                    .types = reading.value("types", std::vector<std::string>{}),
                                    .keep_totals = reading.value("keep_totals", false),
                                    .all_text = reading.value("all_text", false),
                                    .source_column = reading.value("source_column", false)},
                        .table = reading.value("table", "")};
  if (const auto row = reading.value("header_row", 0UZ); row > 0) sources.reading.header_row = row;
  for (const std::string& input : value.at("inputs").get<std::vector<std::string>>()) {
    sources.inputs.push_back(!is_path(input) ? input : (folder / input).string());
  }
  return sources;
}

Json parsed(const fs::path& file) { return Json::parse(base::read_file(file), nullptr, false); }

bool has_our_format(const Json& value) { return value.contains("format") && value["format"] == format_name; }

}  // namespace

Json saved_json(const Answer& answer, const card::Dataset& dataset, const card::Sources& sources,
                const std::string& definitions, const fs::path& folder) {
  Json inputs = Json::array();
  for (const std::string& input : sources.inputs) {
    inputs.push_back(!is_path(input) ? input
                                     : fs::proximate(fs::absolute(input).parent_path(), fs::current_path() / folder)
                                           .append(fs::path(input).filename().string())
                                           .lexically_normal()
                                           .string());
  }
  Json tables = Json::array();
  for (const std::size_t index : answer.tables_used) {
    const table::Table& table = dataset.tables()[index];
    Json columns = Json::array();
    for (std::size_t i = 0; i < table.columns.size(); ++i) {
      columns.push_back({{"name", table.columns[i].name},
                         {"type", table::type_name(table.columns[i].type)},
                         {"used", answer.columns_used.contains({index, i})}});
    }
    tables.push_back({{"name", table.name}, {"columns", columns}});
  }
  return {{"format", format_name},
          {"version", format_version},
          {"sleuth", base::version()},
          {"saved_on", std::format("{:%F}", local_date())},
          {"question", answer.question},
          {"definitions", definitions},
          {"written_by", answer.written_by.empty() ? answer.answered_by : answer.written_by},
          {"inputs", inputs},
          {"reading", reading_json(sources)},
          {"tables", tables},
          {"recipe", reply::to_json(answer.recipe)},
          {"answer", to_json(answer)}};
}

bool is_saved_answer(const fs::path& file) { return fs::is_regular_file(file) && has_our_format(parsed(file)); }

Saved read_saved(const fs::path& file) {
  const Json value = parsed(file);
  if (!has_our_format(value)) throw base::Error(file.string() + " is not a saved answer", "make one with --save NAME");
  try {
    if (value.at("version").get<int>() > format_version)
      throw base::Error(file.string() + " was saved by a newer sleuth", "upgrade sleuth to open it");
    Saved saved{.question = value.at("question"),
                .definitions = value.value("definitions", ""),
                .written_by = value.at("written_by"),
                .recipe = reply::from_json(value.at("recipe")).value(),
                .sources = sources_from(value, file.parent_path())};
    for (const Json& entry : value.at("tables")) {
      Saved::Table& table = saved.tables.emplace_back(entry.at("name"));
      for (const Json& column : entry.at("columns")) {
        table.columns.push_back(column.at("name"));
        if (column.value("used", false)) table.used.push_back(table.columns.back());
      }
    }
    return saved;
  } catch (const base::Error&) {
    throw;
  } catch (const std::exception&) {
    throw base::Error(file.string() + " is a damaged saved answer", "ask the question again with --save");
  }
}

}  // namespace sleuth::ask
