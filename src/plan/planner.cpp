#include "plan/planner.hpp"

#include <map>
#include <mutex>

#include "base/error.hpp"
#include "plan/definitions.hpp"
#include "plan/know/reliance.hpp"
#include "plan/suggest.hpp"
#include "plan/understand.hpp"
#include "plan/write/reply.hpp"

namespace sleuth::plan {
namespace {

/// The planner with one edition of a dataset's statistics.
struct Reader {
  Reader(const card::Dataset& dataset, const std::string& notes, const std::stop_token& stop)
      : catalog(dataset, stop), definitions(read_definitions(notes, catalog)) {}

  [[nodiscard]] bool is_current(const std::stop_token& stop) const {
    return catalog.tables().empty() || catalog.table(0).source == catalog.dataset().profiled_tables(stop).data();
  }

  // A check that does not run, such as one that overflows, leaves the question to a model.
  [[nodiscard]] std::expected<Plan, Puzzle> read(const std::string& question, const Context& context) const {
    try {
      return understand(question, catalog, definitions, context);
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

  Catalog catalog;
  Definitions definitions;
};

}  // namespace

/// Worked out at the first question, since a model may answer without the planner ever being asked.
struct Planner::Knowledge {
  const card::Dataset& dataset;
  std::string notes;
  mutable std::mutex mutex;
  mutable std::map<const card::Dataset*, std::shared_ptr<const Reader>> readers;

  [[nodiscard]] std::shared_ptr<const Reader> of(const card::Dataset& tables, const std::stop_token& stop) const {
    const std::scoped_lock lock(mutex);
    auto& reader = readers[&tables];
    if (!reader || !reader->is_current(stop)) reader = std::make_shared<const Reader>(tables, notes, stop);
    return reader;
  }

  /// Nobody asked for a suggestion, so trying it must not scan a cluster.
  [[nodiscard]] std::shared_ptr<const Reader> for_suggestions(const std::stop_token& stop) const {
    return of(dataset.sample(stop), stop);
  }
};

Planner::Planner(const card::Dataset& dataset, const std::string& definitions)
    : knowledge_(std::make_unique<const Knowledge>(dataset, definitions)) {}

Planner::~Planner() = default;

std::expected<Planned, Decline> Planner::plan(const std::string& question, const Context& context) const {
  const card::Dataset& dataset = knowledge_->dataset;
  std::shared_ptr<const Reader> reader;
  std::expected<Plan, Puzzle> plan;
  // A sample only says which columns a question is about. It is read again until nothing rests on one.
  do {
    reader = knowledge_->of(dataset, context.stop);
    plan = reader->read(question, context);
    const Exprs read = plan ? plan->query.expressions() : plan.error().understood;
    dataset.measure(columns_relied_on(read, reader->catalog), context.stop);
  } while (!reader->is_current(context.stop));
  if (plan) return Planned{write_reply(plan->query, reader->catalog), std::make_shared<const Plan>(std::move(*plan))};

  reader = knowledge_->for_suggestions(context.stop);
  const Context afresh{.today = context.today, .stop = context.stop};
  return std::unexpected(
      Decline{std::move(plan.error().reason),
              reader->answered(opening_questions(reader->catalog, plan.error().understood), 3, afresh)});
}

std::vector<std::string> Planner::suggest(std::size_t count, const Context& context) const {
  const auto reader = knowledge_->for_suggestions(context.stop);
  std::vector<std::string> questions;
  if (context.previous) questions = following_questions(reader->catalog, context.previous->query);
  questions.append_range(opening_questions(reader->catalog));
  return reader->answered(std::move(questions), count, context);
}

}  // namespace sleuth::plan
