#include "ask/events.hpp"

namespace sleuth::ask {
namespace {

using base::Json;

Json json_of(const event::Status& status) { return {{"type", "status"}, {"text", status.text}}; }
Json json_of(const event::Thinking& thinking) { return {{"type", "thinking"}, {"text", thinking.text}}; }
Json json_of(const event::Step& step) { return {{"type", "step"}, {"number", step.number}, {"sql", step.sql}}; }
Json json_of(const event::Chart& chart) { return {{"type", "chart"}, {"chart", to_json(chart.chart)}}; }

Json json_of(const event::Request& request) {
  return {{"type", "request"}, {"model", request.model}, {"number", request.number}, {"text", request.text}};
}

Json json_of(const event::Usage& call) {
  Json value = {{"type", "usage"}, {"seconds", call.seconds}, {"from_cache", call.from_cache}};
  value.update(to_json(call.usage));
  return value;
}

Json json_of(const event::Result& result) {
  const Step& step = result.step;
  return {{"type", "result"},
          {"number", result.number},
          {"sql", step.sql},
          {"purpose", step.purpose},
          {"seconds", step.seconds},
          {"exploring", result.is_exploring},
          {"result", engine::to_json(step.result)},
          {"cells", spell(step.result.rows, step.styles)}};
}

Json json_of(const event::Text& text) {
  const Answer& answer = text.answer;
  return {{"type", "text"},
          {"answered_by", answer.answered_by},
          {"answer", answer.sentence},
          {"findings", answer.findings},
          {"explanation", answer.explanation},
          {"notes", answer.all_notes()},
          {"answer_step", answer.answer_step ? Json(*answer.answer_step + 1) : Json()}};
}

}  // namespace

Json to_json(const Event& event) {
  return std::visit([](const auto& one) { return json_of(one); }, event);
}

}  // namespace sleuth::ask
