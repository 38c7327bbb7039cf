#include "ask/answer.hpp"

#include "reply/json.hpp"

namespace sleuth::ask {

using base::Json;

Step Step::cut_to(std::size_t rows) const {
  Step cut = *this;
  if (cut.result.rows.size() > rows) cut.result.rows.resize(rows);
  return cut;
}

std::vector<std::string> Answer::all_notes() const {
  std::vector<std::string> lines = notes;
  for (const std::string& assumption : assumptions) lines.push_back("Assumed: " + assumption);
  lines.append_range(reading_notes);
  return lines;
}

Json to_json(const Answer& answer) {
  Json steps = Json::array();
  for (const Step& step : answer.steps) {
    if (step.sql.empty()) continue;
    steps.push_back({{"sql", step.sql}, {"purpose", step.purpose}, {"total", step.result.total}});
    // Prose can cite any step, so each cited cell must be somewhere in the output.
    if (&step != answer.answering()) steps.back()["result"] = engine::to_json(step.result);
  }
  return {{"question", answer.question},
          {"answered_by", answer.answered_by},
          {"answer", answer.sentence},
          {"findings", answer.findings},
          {"explanation", answer.explanation},
          {"result", answer.answer_step ? engine::to_json(answer.answering()->result) : Json()},
          {"steps", steps},
          {"chart", answer.chart ? to_json(*answer.chart) : Json()},
          {"notes", answer.all_notes()},
          {"usage", to_json(answer.usage)}};
}

Json to_json(const Chart& chart) {
  Json series = Json::array();
  for (const Chart::Series& one : chart.series) {
    Json values = Json::array();
    for (const auto& value : one.values) values.push_back(value ? Json(*value) : Json());
    series.push_back({{"name", one.name}, {"values", values}});
  }
  Json markers = Json::array();
  for (const Chart::Marker& marker : chart.markers)
    markers.push_back({{"x", chart.x[marker.position]}, {"label", marker.label}});
  return {{"kind", reply::name_of(chart.kind)},
          {"title", chart.title},
          {"x_label", chart.x_style.label},
          {"y_label", chart.y_style.label},
          {"format", reply::name_of(chart.y_style.format)},
          {"unit", chart.y_style.unit},
          {"x", chart.kind == reply::Chart::Kind::scatter ? Json(chart.x_values) : Json(chart.x)},
          {"series", series},
          {"highlight", chart.highlight.empty() ? Json() : Json(chart.highlight)},
          {"markers", markers},
          {"truncated", chart.is_partial}};
}

Json to_json(const model::Usage& usage) {
  return {{"input_tokens", usage.input_tokens},
          {"cached_tokens", usage.cached_tokens},
          {"output_tokens", usage.output_tokens},
          {"dollars", usage.dollars ? Json(*usage.dollars) : Json()}};
}

}  // namespace sleuth::ask
