#include "plan/planner.hpp"

#include <mutex>
#include <optional>

#include "base/error.hpp"
#include "plan/definitions.hpp"
#include "plan/suggest.hpp"
#include "plan/understand.hpp"
#include "plan/write/reply.hpp"

namespace sleuth::plan {

/// Worked out at the first question, since a model may answer without the planner ever being asked.
struct Planner::Knowledge {
  const card::Dataset& dataset;
  std::string notes;
  mutable std::mutex mutex;
  mutable std::optional<Catalog> catalog;
  mutable std::optional<Definitions> definitions;

  void prepare(const std::stop_token& stop) const {
    const std::scoped_lock lock(mutex);
    if (!catalog) catalog.emplace(dataset, stop);
    if (!definitions) definitions = read_definitions(notes, *catalog);
  }

  // A check that does not run, such as one that overflows, leaves the question to a model.
  [[nodiscard]] std::expected<Plan, Puzzle> read(const std::string& question, const Context& context) const {
    try {
      return understand(question, *catalog, *definitions, context);
    } catch (const base::Error& error) {
      if (error.fault != base::Fault::bad_query) throw;
      return std::unexpected(Puzzle{"the planner could not check its reading against the data"});
    }
  }

  [[nodiscard]] std::vector<std::string> answered(std::vector<std::string> questions, std::size_t count,
                                                  const Context& context) const {
    std::vector<std::string> kept;
    for (std::string& question : questions) {
      if (kept.size() < count && read(question, context)) kept.push_back(std::move(question));
    }
    return kept;
  }
};

Planner::Planner(const card::Dataset& dataset, const std::string& definitions)
    : knowledge_(std::make_unique<const Knowledge>(dataset, definitions)) {}

Planner::~Planner() = default;

std::expected<Planned, Decline> Planner::plan(const std::string& question, const Context& context) const {
  knowledge_->prepare(context.stop);
  const Catalog& catalog = *knowledge_->catalog;
  std::expected<Plan, Puzzle> plan = knowledge_->read(question, context);
  if (plan) return Planned{write_reply(plan->query, catalog), std::make_shared<const Plan>(std::move(*plan))};
  const Context afresh{.today = context.today, .stop = context.stop};
  return std::unexpected(Decline{std::move(plan.error().reason),
                                 knowledge_->answered(opening_questions(catalog, plan.error().understood), 3, afresh)});
}

std::vector<std::string> Planner::suggest(std::size_t count, const Context& context) const {
  knowledge_->prepare(context.stop);
  const Catalog& catalog = *knowledge_->catalog;
  std::vector<std::string> questions;
  if (context.previous) questions = following_questions(catalog, context.previous->query);
  questions.append_range(opening_questions(catalog));
  return knowledge_->answered(std::move(questions), count, context);
}

}  // namespace sleuth::plan
