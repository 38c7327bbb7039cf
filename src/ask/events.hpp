// What happens while a question is answered. The terminal and the web page are two renderings of these.
//
// They arrive on the asking thread. `text`, and then `chart` if there is one, come last; an Error ends them early.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <variant>

#include "ask/answer.hpp"
#include "model/model.hpp"

namespace sleuth::ask {
namespace event {

/// `{"type": "status", text}`: "loading the model", "repairing the query".
struct Status {
  std::string text;
};

/// `{"type": "request", model, number, text}`: all that is about to be sent to a model.
struct Request {
  std::string model;
  std::size_t number = 0;  // From 1.
  std::string text;
};

/// `{"type": "thinking", text}`: the next piece of a model's reasoning. Unchecked, so never part of an answer.
struct Thinking {
  std::string text;
};

/// `{"type": "usage", seconds, from_cache, input_tokens, cached_tokens, output_tokens, dollars}`: of one request.
struct Usage {
  model::Usage usage;
  double seconds = 0;
  bool from_cache = false;
};

/// `{"type": "step", number, sql}`: a query starts. A repaired one takes the number of the one that it replaces.
struct Step {
  std::size_t number = 0;  // From 1.
  std::string sql;
};

/// `{"type": "result", number, sql, purpose, seconds, exploring, result, cells}`: a query ran and passed its checks.
/// `cells` is the result's rows as a person reads them.
struct Result {
  std::size_t number = 0;
  ask::Step step;
  bool is_exploring = false;  // The model will see it before it answers.
};

/// `{"type": "text", answered_by, answer, findings, explanation, notes, answer_step}`.
struct Text {
  const Answer& answer;
};

/// `{"type": "chart", chart}`.
struct Chart {
  const ask::Chart& chart;
};

}  // namespace event

/// Valid only during the call that delivers it.
using Event = std::variant<event::Status, event::Request, event::Thinking, event::Usage, event::Step, event::Result,
                           event::Text, event::Chart>;
using Listener = std::function<void(const Event&)>;

[[nodiscard]] base::Json to_json(const Event& event);

}  // namespace sleuth::ask
