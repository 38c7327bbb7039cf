#include "ask/steps.hpp"

#include <algorithm>
#include <format>

#include "ask/checks/arithmetic.hpp"
#include "ask/checks/binding.hpp"
#include "ask/checks/cuts.hpp"
#include "ask/checks/inflation.hpp"
#include "ask/checks/invention.hpp"
#include "ask/checks/literals.hpp"
#include "ask/checks/meaning.hpp"
#include "ask/prompt/sharing.hpp"
#include "ask/wording/prose.hpp"
#include "base/error.hpp"
#include "base/text.hpp"

namespace sleuth::ask {
namespace {

constexpr std::size_t most_mends = 4;

std::string without_ending(std::string_view sql) {
  sql = base::trim(sql);
  while (sql.ends_with(';')) sql = base::trim(sql.substr(0, sql.size() - 1));
  return std::string(sql);
}

void parse(const Inquiry& inquiry, Worked& worked) {
  const base::Json tree = inquiry.dataset.engine().parse(worked.step.sql, inquiry.limits(0));
  worked.outline = engine::outline(worked.step.sql, tree, inquiry.dataset.tables());
  if (inquiry.by_model()) worked.clauses = engine::clauses_of(tree, inquiry.dataset.tables());
}

// Trino calls a column that has no name _col0.
void name_unnamed_columns(Worked& worked) {
  auto& schema = worked.step.result.schema;
  for (std::size_t i = 0; i < schema.size(); ++i) {
    const std::string words = base::snake_case(worked.outline.output(i, schema.size()).words);
    const bool is_free = !words.empty() && !std::ranges::contains(schema, words, &engine::Field::name);
    if (schema[i].name == std::format("_col{}", i) && is_free) schema[i].name = words;
  }
}

std::optional<Problem> run_and_check(const Inquiry& inquiry, bool may_repair, Worked& worked) {
  Step& step = worked.step;
  const LiteralCheck literals = check_literals(inquiry, worked.outline);
  const bool is_small = inquiry.author == Author::small_model;
  if (literals.problem && may_repair && !is_small) return literals.problem;
  worked.notes = literals.notes;
  if (!literals.edits.empty()) {
    step.sql = engine::edited(step.sql, literals.edits);
    parse(inquiry, worked);
  }

  const auto start = std::chrono::steady_clock::now();
  run_past_cut(inquiry, worked, std::max(rows_kept, inquiry.settings.rows_shown));
  step.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  name_unnamed_columns(worked);
  if (auto problem = find_zero_divisor(inquiry, worked)) return problem;
  for (const std::string& function : worked.outline.functions) {
    if (function.starts_with("approx_")) worked.notes.push_back(function + "() gives an estimate.");
  }
  worked.no_such_value = literals.instead_of(step.result);

  if (is_small && (literals.problem || worked.no_such_value.empty())) {
    auto doubt = find_doubt(inquiry, worked);
    if (literals.problem && may_repair && (!doubt || doubt->mended.empty())) return literals.problem;
    if (doubt && (!doubt->mended.empty() || worked.no_such_value.empty())) return doubt;
  }
  if (inquiry.by_model()) {
    if (auto invented = find_invention(inquiry, worked)) return invented;
    if (const Words numbers = unexplained_operands(inquiry, worked.outline); !numbers.empty())
      worked.notes.push_back(std::format(
          "The query computes with {}, which came from the model and not from the files.", listed(numbers)));
  }
  if (auto inflated = inquiry.author == Author::planner ? std::nullopt : find_inflation(inquiry, worked)) {
    if (inquiry.by_model()) return inflated;
    worked.notes.push_back(capitalised(inflated->for_user) + ".");
  }
  worked.notes.append_range(notes_on_cuts(inquiry, worked));
  return std::nullopt;
}

std::expected<Worked, Problem> attempt(const Inquiry& inquiry, const std::string& sql, bool may_repair) {
  Worked worked{.step = {.sql = without_ending(sql)}};
  bool has_touched_rows = false;
  try {
    worked.step.sql = with_fractions(inquiry, worked.step.sql);
    parse(inquiry, worked);
    has_touched_rows = true;
    if (auto problem = run_and_check(inquiry, may_repair, worked)) return std::unexpected(std::move(*problem));
  } catch (const base::Error& error) {
    if (error.fault != base::Fault::bad_query || !inquiry.by_model()) throw;
    Problem problem{.for_user = error.what(),
                    .for_model = shareable_error(error, has_touched_rows, inquiry.share),
                    .is_an_error = true};
    if (inquiry.author == Author::small_model && !has_touched_rows) {
      problem.lacking = lacking_word(inquiry, error.what());
      problem.mended = made_to_bind(inquiry, worked.step.sql, error.what());
    }
    return std::unexpected(problem);
  }
  return worked;
}

// Each mended query goes through every check again.
std::expected<Worked, Problem> attempt_and_mend(const Inquiry& inquiry, const std::string& sql, bool may_repair) {
  auto worked = attempt(inquiry, sql, may_repair);
  Words faults;
  while (!worked && !worked.error().mended.empty() && faults.size() < most_mends &&
         !std::ranges::contains(faults, worked.error().for_user)) {
    auto next = attempt(inquiry, worked.error().mended, may_repair);
    // An engine's error would quote SQL that the model has not seen.
    if (!next && next.error().is_an_error) break;
    faults.push_back(worked.error().is_an_error ? "the query does not run" : worked.error().for_user);
    worked = std::move(next);
  }
  if (worked && !faults.empty())
    worked->notes.insert(worked->notes.begin(), "sleuth corrected the model's SQL: " + base::join(faults, "; ") + ".");
  return worked;
}

}  // namespace

std::expected<Worked, Problem> run_step(const Inquiry& inquiry, const reply::Step& step,
                                        const std::vector<reply::ColumnFormat>& formats, bool may_repair) {
  auto worked = attempt_and_mend(inquiry, step.sql, may_repair);
  if (!worked) return worked;
  worked->step.styles = styles_of(worked->step.result, worked->outline, formats, inquiry.dataset);
  const std::vector<Worked> alone{*worked};
  worked->step.purpose = Prose(inquiry, alone, 0, false).method(step.purpose).value_or("");
  return worked;
}

std::optional<Problem> run_steps(const Inquiry& inquiry, const reply::Reply& reply, bool may_repair,
                                 std::vector<Worked>& done) {
  const std::size_t earlier = done.size();
  for (const reply::Step& step : reply.steps) {
    const std::size_t number = done.size() + 1;
    inquiry.emit(event::Step{number, step.sql});
    auto worked = run_step(inquiry, step, reply.formats, may_repair);
    if (!worked) {
      if (reply.steps.size() > 1) worked.error().for_model.insert(0, std::format("Step {}: ", number));
      done.resize(earlier);
      return worked.error();
    }
    inquiry.emit(event::Result{number, worked->step.cut_to(inquiry.settings.rows_shown),
                               reply.status == reply::Reply::Status::look});
    done.push_back(std::move(*worked));
  }
  return std::nullopt;
}

}  // namespace sleuth::ask
