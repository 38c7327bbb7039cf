#include "ask/conversation.hpp"

#include <format>

#include "ask/compose.hpp"
#include "ask/dialogue.hpp"
#include "ask/overview.hpp"
#include "ask/steps.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "base/tokens.hpp"

namespace sleuth::ask {
namespace {

constexpr std::size_t longest_question = 8000;
constexpr std::string_view builtin = "builtin";

Share share_for(const model::Choice& choice, std::optional<Share> chosen) {
  return chosen.value_or(choice.model && choice.model->is_private() ? Share::rows : Share::card);
}

void require_a_question(const std::string& question) {
  if (base::trim(question).empty())
    throw base::Error(base::Fault::usage, "the question is empty", "try \"what is in here?\"");
  if (question.size() > longest_question) {
    throw base::Error(base::Fault::usage, "the question is over 8,000 bytes long",
                      "put definitions in a file for --notes");
  }
}

base::Error declined(const plan::Decline& decline, const model::Choice& choice) {
  base::Error error(
      base::Fault::declined, decline.reason,
      choice.can_download
          ? "reword it, or let a model answer: run `sleuth model pull`, or set an API key (see `sleuth model`)"
          : "reword it, or let a model answer with --model");
  error.suggestions = decline.suggestions;
  return error;
}

void address_to(const model::Model& model, Inquiry& inquiry) {
  inquiry.author = is_small_model(model.name(), inquiry.settings.model.effort) ? Author::small_model : Author::model;
  static_cast<void>(inquiry.dataset.joins(inquiry.stop));
  inquiry.question.values = named_values(inquiry.question, inquiry.dataset, inquiry.stop);
}

}  // namespace

Conversation::Conversation(const card::Dataset& dataset, Settings settings)
    : dataset_(dataset),
      settings_(std::move(settings)),
      state_{.choice = model::choose(settings_.model), .share = settings_.share} {}

Answer Conversation::ask(const std::string& question, const Listener& listener, const std::stop_token& stop) {
  require_a_question(question);
  const State before = state();
  Inquiry asked = inquiry(question, before, listener, stop);
  if (asks_for_overview(asked.question, dataset_)) return record(overview(asked), asked, {question}, before.last_plan);
  if (const auto plan = planned(asked, before)) {
    const reply::Reply& reply = plan->reply;
    // The planner writes real values into its SQL.
    const Turn turn{question, reply.steps.empty() ? "" : reply.steps[reply.answer_step].sql, Share::rows};
    return record(answer_from(asked, reply), asked, turn, plan->plan);
  }
  address_to(*before.choice.model, asked);
  Consulted consulted = consult(*before.choice.model, asked, before.turns);
  return record(std::move(consulted.answer), asked, {question, consulted.written_sql, asked.share});
}

Answer Conversation::run_sql(const std::string& sql, const Listener& listener, const std::stop_token& stop) {
  Inquiry typed = inquiry(sql, state(), listener, stop);
  typed.author = Author::user;
  Answer answer = answer_from(typed, {.steps = {{sql, ""}}});
  answer.answered_by = typed_sql;
  return record(std::move(answer), typed, {"", sql});
}

std::string Conversation::preview(const std::string& question, const std::stop_token& stop) const {
  require_a_question(question);
  const State before = state();
  const Listener nobody;
  Inquiry asked = inquiry(question, before, nobody, stop);
  if (asks_for_overview(asked.question, dataset_))
    return "The columns' statistics answer this, with no model and no SQL.\n";
  if (const auto plan = planned(asked, before)) {
    std::string text = plan->reply.explanation + "\n";
    for (const reply::Step& step : plan->reply.steps) text += "\n" + step.sql + "\n";
    return text;
  }
  address_to(*before.choice.model, asked);
  const std::string text = as_text(first_request(asked, before.turns));
  return std::format("{}\nAbout {} for {}, at --share {}. Nothing was sent.\n", text,
                     base::counted(base::estimate_tokens(text), "token"), before.choice.model->name(),
                     name_of(asked.share));
}

std::vector<std::string> Conversation::suggestions(std::size_t count, const std::stop_token& stop,
                                                   const Topic& topic) const {
  return planner().suggest(count, {settings_.today, topic.plan, stop});
}

Topic Conversation::topic() const {
  const std::scoped_lock lock(mutex_);
  return state_.turns.empty() ? Topic{} : Topic{state_.turns.back(), state_.last_plan};
}

void Conversation::return_to(const Topic& topic) {
  const std::scoped_lock lock(mutex_);
  if (topic.turn && topic.turn->sql != state_.turns.back().sql) state_.turns.push_back(*topic.turn);
  state_.last_plan = topic.plan;
}

Share Conversation::share() const {
  const State now = state();
  return share_for(now.choice, now.share);
}

void Conversation::set_share(Share share) {
  const std::scoped_lock lock(mutex_);
  state_.share = share;
}

model::Choice Conversation::choice() const { return state().choice; }

void Conversation::choose_again() {
  model::Choice choice = model::choose(settings_.model);
  const std::scoped_lock lock(mutex_);
  state_.choice = std::move(choice);
}

Conversation::State Conversation::state() const {
  const std::scoped_lock lock(mutex_);
  return state_;
}

const plan::Planner& Conversation::planner() const {
  std::call_once(planner_once_, [&] { planner_ = std::make_unique<plan::Planner>(dataset_, settings_.definitions); });
  return *planner_;
}

Inquiry Conversation::inquiry(const std::string& question, const State& state, const Listener& listener,
                              const std::stop_token& stop) const {
  // Worked out on first use, which is here so that it can be stopped.
  static_cast<void>(dataset_.profiled_tables(stop));
  Inquiry inquiry{dataset_, settings_, Question(question), Author::planner, share_for(state.choice, state.share),
                  listener, stop};
  inquiry.question.background = settings_.definitions;
  for (const Turn& turn : state.turns)
    inquiry.question.background += "\n" + (turn.question.empty() ? turn.sql : turn.question);
  return inquiry;
}

std::optional<plan::Planned> Conversation::planned(const Inquiry& inquiry, const State& state) const {
  if (state.choice.model && !state.choice.planner_first) return std::nullopt;
  auto plan = planner().plan(inquiry.question.text, {settings_.today, state.last_plan, inquiry.stop});
  if (plan) return std::move(*plan);
  if (!state.choice.model) throw declined(plan.error(), state.choice);
  return std::nullopt;
}

Answer Conversation::record(Answer answer, const Inquiry& inquiry, Turn turn, std::shared_ptr<const plan::Plan> plan) {
  if (answer.answered_by.empty()) answer.answered_by = builtin;
  inquiry.announce(answer);
  const std::scoped_lock lock(mutex_);
  state_.turns.push_back(std::move(turn));
  state_.last_plan = std::move(plan);
  return answer;
}

}  // namespace sleuth::ask
