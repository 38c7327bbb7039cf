#include "infer/column.hpp"

#include <algorithm>
#include <format>

#include "base/text.hpp"
#include "infer/convert.hpp"

namespace sleuth::infer {

ColumnTyper::ColumnTyper(const Context& context, std::size_t exact_distinct_up_to)
    : context_(context),
      exact_distinct_up_to_(exact_distinct_up_to),
      evidence_(context.first_evidence()),
      reading_(decide(evidence_, context)),
      tally_(reading_.type(), exact_distinct_up_to) {}

void ColumnTyper::decide_again() {
  const Reading reading = decide(evidence_, context_);
  if (reading == reading_) return;
  reading_ = reading;
  ++version_;
  tally_ = {reading.type(), exact_distinct_up_to_};
  refused_ = 0;
}

ColumnTyper::State ColumnTyper::survey(std::span<const Cell> cells, Evidence evidence) {
  evidence.survey(cells, context_.forced != Forced::no);
  const std::scoped_lock lock(mutex_);
  evidence_.merge(evidence);
  decide_again();
  return {evidence_, reading_, version_, tally_.lists_values()};
}

std::uint32_t ColumnTyper::add(std::span<const Cell> cells, Workspace& workspace) {
  // Surveying is slow, so it is kept to the cells that can teach something.
  constexpr std::size_t glance = 32;
  const auto glance_from = [&](std::size_t row) { return cells.subspan(row, std::min(glance, cells.size() - row)); };
  State state = survey({}, {});
  if (!state.evidence.has(trait::value)) state = survey(glance_from(0), state.evidence);

  Conversion conversion;
  for (bool surveyed_all = false;;) {
    if (!surveyed_all && is_open(state.evidence, context_)) {
      state = survey(cells, state.evidence);
      surveyed_all = true;
    }
    conversion = convert(cells, state.reading, state.evidence, workspace.values);
    if (conversion.done == cells.size()) break;
    const State before = state;
    state = survey(glance_from(conversion.done), state.evidence);
    // A cell that neither fits nor teaches anything can only be kept as it is written.
    if (state.version == before.version && state.evidence == before.evidence) state = survey({}, {.ways = 0});
  }

  workspace.values.may_be_few = state.lists_values;
  workspace.digest = workspace.packer.pack(workspace.values);
  const std::scoped_lock lock(mutex_);
  if (state.version == version_) {
    tally_.add(workspace.digest);
    refused_ += conversion.refused;
  }
  return state.version;
}

void ColumnTyper::learn_from(const Context& table) {
  context_.neighbours_mark = table.neighbours_mark;
  context_.neighbours_order = table.neighbours_order;
  decide_again();
}

table::Column ColumnTyper::column(std::uint64_t row_count) const {
  return {.type = reading_.type(), .unit = unit_of(evidence_, context_), .stats = tally_.stats(row_count)};
}

std::vector<table::Note> ColumnTyper::notes(const std::string& name) const {
  std::vector<table::Note> notes = notes_on(name, evidence_, context_);
  if (refused_ > 0) {
    notes.push_back({std::format("{}: {} could not be read as {} and became missing, as --type asked", name,
                                 base::counted(refused_, "value"), table::type_name(reading_.type())),
                     name});
  }
  return notes;
}

}  // namespace sleuth::infer
