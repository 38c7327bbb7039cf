#include "ask/dialogue.hpp"

#include <algorithm>
#include <format>

#include "ask/compose.hpp"
#include "ask/overview.hpp"
#include "ask/period.hpp"
#include "ask/steps.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "reply/json.hpp"

namespace sleuth::ask {
namespace {

using Speaker = model::Message::Role;
using Status = reply::Reply::Status;

constexpr int most_looks = 3;
constexpr std::size_t most_steps = 8;

// A server that does not enforce the schema lets the model wrap its JSON in a code fence.
base::Json object_in(const std::string& text) {
  const auto first = text.find('{');
  const auto last = text.rfind('}');
  if (first == std::string::npos || last == std::string::npos || last < first) return {};
  return base::Json::parse(text.substr(first, last - first + 1), nullptr, false);
}

class Dialogue {
 public:
  Dialogue(model::Model& model, const Inquiry& inquiry, std::span<const Turn> earlier)
      : model_(model), inquiry_(inquiry), request_(first_request(inquiry, earlier)) {}

  Consulted run() {
    while (true) {
      const std::size_t earlier_steps = steps_.size();
      const auto reply = reply::from_json(object_in(call()), earlier_steps);
      if (!reply) {
        repair({"its reply is not the JSON that was asked for", "That is not the JSON object that was asked for."},
               base::Fault::failed);
      } else if (reply->status == Status::describe) {
        return finished(overview(inquiry_), {});
      } else if (reply->status == Status::cannot_answer) {
        return finished(cannot_answer(inquiry_, reply->sentence, steps_), {});
      } else if (const auto problem = run_steps_of(*reply)) {
        if (repaired_ && !problem->lacking.empty()) return finished(cannot_answer(inquiry_, problem->lacking, {}), {});
        repair(*problem, base::Fault::declined);
      } else if (reply->status == Status::look) {
        say(results_message(steps_, earlier_steps, ++looks_ == most_looks));
      } else {
        return answer(*reply);
      }
    }
  }

 private:
  std::string call() {
    inquiry_.emit(event::Request{model_.name(), completions_.size() + 1, as_text(request_)});
    const model::Listener listener{
        .on_thinking = [&](std::string_view text) { inquiry_.emit(event::Thinking{std::string(text)}); },
        .on_status = [&](std::string_view text) { inquiry_.emit(event::Status{std::string(text)}); }};
    const auto start = std::chrono::steady_clock::now();
    const model::Completion& completion = completions_.emplace_back(model_.complete(request_, listener, inquiry_.stop));
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    inquiry_.emit(event::Usage{completion.usage, taken.count(), completion.from_cache});
    return completion.text;
  }

  void say(std::string text) {
    const std::string& replied = completions_.back().text;
    request_.messages.push_back({Speaker::assistant, base::trim(replied).empty() ? "{}" : replied});
    request_.messages.push_back({Speaker::user, std::move(text)});
  }

  std::optional<Problem> run_steps_of(const reply::Reply& reply) {
    const bool looks = reply.status == Status::look;
    if (looks && (inquiry_.share != Share::rows || looks_ == most_looks)) {
      return Problem{"it asked to see results instead of answering",
                     "You cannot see further results. Answer with cell references."};
    }
    if (reply.steps.empty() && (looks || steps_.empty()))
      return Problem{"it answered without a query", "An answer needs a query."};
    if (reply.steps.size() > most_steps)
      return Problem{"it wrote too many queries", std::format("Use at most {} steps.", most_steps)};
    auto problem = run_steps(inquiry_, reply, !repaired_, steps_);
    if (!problem) written_.append_range(reply.steps);
    return problem;
  }

  void repair(const Problem& problem, base::Fault otherwise) {
    if (repaired_) {
      throw base::Error(otherwise,
                        std::format("no answer from {}, even after a repair: {}", model_.name(), problem.for_user),
                        "reword the question, or choose a stronger model with --model");
    }
    repaired_ = problem.for_user;
    inquiry_.emit(event::Status{"repairing the query"});
    if (inquiry_.author == Author::small_model && !problem.hint.empty()) return add_hint(request_, problem.hint);
    say(repair_message(problem));
  }

  Consulted answer(const reply::Reply& reply) {
    const Worked& answering = steps_[reply.answer_step];
    const std::string& sql = written_[reply.answer_step].sql;
    const bool is_small = inquiry_.author == Author::small_model;
    if (is_small && !answering.no_such_value.empty()) {
      // The filter may be the model's own idea, so its zero is no answer.
      Answer none = cannot_answer(inquiry_, "", {});
      none.sentence += " " + answering.no_such_value;
      return finished(std::move(none), sql);
    }
    Answer composed = compose(inquiry_, reply, steps_, looks_ > 0);
    if (const auto period = is_small ? period_in(inquiry_) : std::nullopt) {
      if (!period->remark.empty()) composed.sentence += " " + period->remark;
      const auto& columns = inquiry_.dataset.tables()[period->column.table].columns;
      if (std::ranges::count_if(columns, [](const table::Column& column) { return column.type.is_dated(); }) > 1)
        composed.assumptions.push_back(
            std::format("The period is that of {}.", spaced(columns[period->column.column].name)));
    }
    return finished(std::move(composed), sql);
  }

  Consulted finished(Answer answer, std::string sql) {
    answer.answered_by = model_.name();
    if (repaired_)
      answer.notes.insert(answer.notes.begin(), "The model's first try was repaired: " + base::clip(*repaired_, 200));
    for (const model::Completion& completion : completions_) {
      completion.keep();
      answer.usage.input_tokens += completion.usage.input_tokens;
      answer.usage.cached_tokens += completion.usage.cached_tokens;
      answer.usage.output_tokens += completion.usage.output_tokens;
      if (completion.usage.dollars) answer.usage.dollars = answer.usage.dollars.value_or(0) + *completion.usage.dollars;
    }
    return {std::move(answer), std::move(sql)};
  }

  model::Model& model_;
  const Inquiry& inquiry_;
  model::Request request_;
  std::vector<model::Completion> completions_;
  std::vector<Worked> steps_;
  std::vector<reply::Step> written_;
  std::optional<std::string> repaired_;  // What was wrong.
  int looks_ = 0;
};

}  // namespace

Consulted consult(model::Model& model, const Inquiry& inquiry, std::span<const Turn> earlier) {
  return Dialogue(model, inquiry, earlier).run();
}

}  // namespace sleuth::ask
