// A plain question to SQL with no model, or a decline.
#pragma once

#include <chrono>
#include <expected>
#include <memory>
#include <stop_token>
#include <string>
#include <vector>

#include "card/dataset.hpp"
#include "reply/reply.hpp"

namespace sleuth::plan {

struct Plan;

struct Planned {
  reply::Reply reply;
  std::shared_ptr<const Plan> plan;  // What a follow-up edits.
};

struct Decline {
  std::string reason;                    // The words that were not understood, or the choice that was open.
  std::vector<std::string> suggestions;  // Up to three near questions that the planner answers.
};

struct Context {
  std::chrono::year_month_day today;
  std::shared_ptr<const Plan> previous;  // The conversation's last plan, if the planner gave its last answer.
  std::stop_token stop;
};

/// Safe to call from many threads. The dataset must outlive it.
class Planner {
 public:
  /// `definitions` is the text of the user's --notes file.
  explicit Planner(const card::Dataset& dataset, const std::string& definitions = {});
  ~Planner();

  [[nodiscard]] std::expected<Planned, Decline> plan(const std::string& question, const Context& context) const;
  /// Up to `count` questions that `plan` answers, best first: about the tables, or following `context.previous`.
  [[nodiscard]] std::vector<std::string> suggest(std::size_t count, const Context& context) const;

 private:
  struct Knowledge;
  std::unique_ptr<const Knowledge> knowledge_;
};

}  // namespace sleuth::plan
