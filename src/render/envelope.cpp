#include "render/envelope.hpp"

#include <algorithm>
#include <format>

#include "base/names.hpp"
#include "base/text.hpp"
#include "render/grid.hpp"

namespace sleuth::render {
namespace {

using base::Json;

bool is_figure(const Json& value) {
  return value.is_number() ||
         (value.is_binary() && value.get_binary().front() != '[' && value.get_binary().front() != '{');
}

std::string worded(const Json& value) {
  if (value.is_null()) return "";
  if (value.is_string()) return value;
  if (value.is_number_integer()) return base::group_digits(base::dump(value));
  if (value.is_number_float()) return base::group_digits(std::format("{:.10g}", value.get<double>()));
  if (!value.is_structured()) return base::dump(value);
  if (value.contains("value")) return std::format("{} ({})", worded(value["value"]), worded(value["count"]));
  std::vector<std::string> items;
  for (const Json& item : value) items.push_back(worded(item));
  return base::join(items, ", ");
}

std::string draw_rows(const Json& names, const Json& rows, const Style& style) {
  Grid grid;
  for (const Json& name : names) grid.headings.push_back({name, !rows.empty()});
  for (const Json& row : rows) {
    auto& cells = grid.rows.emplace_back();
    for (const Json& cell : row) {
      if (!cell.is_null() && !is_figure(cell)) grid.headings[cells.size()].is_number = false;
      cells.push_back(worded(cell));
    }
  }
  return draw(grid, style);
}

// Keys that repeat what a person sees anyway.
bool is_for_machines(std::string_view key) {
  return base::is_one_of(key, {"op", "~tokens", "notes", "shown", "truncated", "total", "total_distinct", "where",
                               "key_columns", "top_values_truncated", "null_pct", "from_sample"});
}

std::string draw_records(const Json& records, const Style& style) {
  Json names = Json::array();
  for (const Json& record : records) {
    for (const auto& [key, value] : record.items()) {
      if (!is_for_machines(key) && key != "total_rows" && !std::ranges::contains(names, Json(key)))
        names.push_back(key);
    }
  }
  Json rows = Json::array();
  for (const Json& record : records) {
    Json& row = rows.emplace_back(Json::array());
    for (const Json& name : names) row.push_back(record.value(name.get<std::string>(), Json()));
  }
  return draw_rows(names, rows, style);
}

std::string draw_result(const Json& envelope, const Style& style) {
  const bool is_list = envelope.contains("values");
  Json rows = is_list ? Json::array() : envelope["rows"];
  for (const Json& value : envelope.value("values", Json::array())) rows.push_back(Json::array({value}));
  const std::uint64_t total = envelope[is_list ? "total_distinct" : "total"];
  std::string part = rows.size() < total ? base::group_digits(std::to_string(rows.size())) + " of " : "";
  if (envelope.contains("total_is_estimate")) part += "about ";
  if (envelope.contains("total_is_lower_bound")) part += "at least ";
  std::string text = draw_rows(is_list ? Json::array({envelope["column"]}) : envelope["schema"], rows, style);
  text += style.paint(Ink::dim, part + base::counted(total, is_list ? "value" : "row")) + "\n";
  if (envelope.contains("exported")) {
    text += base::printable(std::format("Wrote {} to {}", base::counted(envelope["exported"]["rows"], "row"),
                                        worded(envelope["exported"]["path"]))) +
            "\n";
  }
  return text;
}

}  // namespace

std::string draw_envelope(const Json& envelope, const Style& style) {
  if (envelope.contains("shown")) return draw_result(envelope, style);
  std::vector<std::pair<std::string, std::string>> facts;
  std::vector<std::string> sections(1);
  for (const auto& [key, value] : envelope.items()) {
    if (is_for_machines(key) || (value.is_array() && value.empty())) continue;
    if (key == "tables") {
      for (const Json& table : value) sections.push_back(draw_envelope(table, style));
    } else if (value.is_array() && value.front().is_object()) {
      sections.push_back(draw_records(value, style));
    } else {
      facts.emplace_back(base::replace_all(key, "_", " "), base::printable(worded(value)));
    }
  }
  std::size_t width = 0;
  for (const auto& [label, text] : facts) width = std::max(width, label.size());
  for (const auto& [label, text] : facts)
    sections[0] += style.paint(Ink::dim, std::format("{:{}}", label, width + 2)) + text + "\n";
  std::erase(sections, "");
  return base::join(sections, "\n");
}

}  // namespace sleuth::render
