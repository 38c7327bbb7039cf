// Questions about one set of tables. The command line, the shell and the notebook are fronts for this.
#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "ask/answer.hpp"
#include "ask/events.hpp"
#include "ask/inquiry.hpp"
#include "ask/prompt/prompt.hpp"
#include "ask/settings.hpp"
#include "card/dataset.hpp"
#include "model/choose.hpp"
#include "plan/planner.hpp"

namespace sleuth::ask {

/// What a follow-up refers to: the latest answer, if there is one.
struct Topic {
  std::optional<Turn> turn;
  std::shared_ptr<const plan::Plan> plan;
};

/// Safe to use from many threads; a question sees those that were answered before it began. One that fails or is
/// stopped leaves no trace. The dataset must outlive it.
class Conversation {
 public:
  /// Throws an Error for an unknown model or a missing key.
  Conversation(const card::Dataset& dataset, Settings settings);

  /// Throws a `declined` Error, with suggestions, when neither the planner nor a model gives an answer that stands.
  Answer ask(const std::string& question, const Listener& listener, const std::stop_token& stop);
  /// Runs SQL as it was typed. Later questions can refer to it.
  Answer run_sql(const std::string& sql, const Listener& listener, const std::stop_token& stop);
  /// What `ask` would send first, with its size; or the planner's reading and SQL. Calls no model.
  [[nodiscard]] std::string preview(const std::string& question, const std::stop_token& stop) const;

  /// Questions that the planner can answer: about the tables, or following `topic`.
  [[nodiscard]] std::vector<std::string> suggestions(std::size_t count, const std::stop_token& stop,
                                                     const Topic& topic = {}) const;
  [[nodiscard]] Topic topic() const;
  /// Makes an earlier answer the one that the next question follows.
  void return_to(const Topic& topic);

  [[nodiscard]] Share share() const;
  /// Lowering it also withholds earlier SQL that was written with more in sight.
  void set_share(Share share);

  [[nodiscard]] model::Choice choice() const;
  /// After the local model was downloaded.
  void choose_again();

 private:
  struct State {
    model::Choice choice;
    std::optional<Share> share;
    std::vector<Turn> turns;
    std::shared_ptr<const plan::Plan> last_plan;
  };

  [[nodiscard]] State state() const;
  [[nodiscard]] const plan::Planner& planner() const;
  [[nodiscard]] Inquiry inquiry(const std::string& question, const State& state, const Listener& listener,
                                const std::stop_token& stop) const;
  /// Nothing if the question is for the model. Throws if the planner declines it and there is none.
  [[nodiscard]] std::optional<plan::Planned> planned(const Inquiry& inquiry, const State& state) const;
  Answer record(Answer answer, const Inquiry& inquiry, Turn turn, std::shared_ptr<const plan::Plan> plan = {});

  const card::Dataset& dataset_;
  const Settings settings_;
  mutable std::once_flag planner_once_;
  mutable std::unique_ptr<plan::Planner> planner_;
  mutable std::mutex mutex_;
  State state_;
};

}  // namespace sleuth::ask
