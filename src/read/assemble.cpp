#include "read/assemble.hpp"

#include <algorithm>
#include <format>
#include <functional>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"
#include "read/conversion.hpp"
#include "read/layout/tables.hpp"
#include "read/layout/totals.hpp"

namespace sleuth::read {
namespace {

constexpr std::size_t most_parts_noted = 3;
constexpr std::size_t few_blocks = 8;
constexpr std::size_t blocks_of_long_part = 16;
constexpr std::size_t blocks_at_top = 4;

/// A part, with the jobs that read it.
struct Stretch {
  const Part* part;
  std::size_t first_job;
  std::span<Job> jobs;
  layout::Totals totals;
};

std::string were(std::size_t count, std::string_view noun) {
  return std::format("{} {}", base::counted(count, noun), count == 1 ? "was" : "were");
}

/// Blank rows may fill whole blocks below a table, and its footer is then in an earlier block than was thought.
bool move_end_up(Stretch& stretch, const Conversion& conversion) {
  const auto last = static_cast<std::size_t>(
      std::ranges::find_last_if(stretch.jobs.begin(), stretch.jobs.end(), [](const Job& job) { return !job.is_last; })
          .begin() -
      stretch.jobs.begin());
  if (last == stretch.jobs.size()) return false;
  for (std::size_t job = last + 1; job < stretch.jobs.size(); ++job) {
    if (conversion.rows_of(stretch.first_job + job) > 0) return false;
  }
  std::size_t end = last;
  while (end > 0 && conversion.rows_of(stretch.first_job + end) == 0) --end;
  for (Job& job : stretch.jobs.subspan(end)) job.is_last = true;
  return true;
}

/// Only of such a part can columns be left unread. In other formats, finding the cells is most of the work.
bool is_long(const Part& part) {
  return part.source->delimiter != 0 && part.layout.last_block - part.layout.first_block >= blocks_of_long_part;
}

/// Reading every column into the cache spares the next call a read of its own. That is put off only where it would keep
/// this one waiting much longer.
bool are_slow_to_read_whole(std::span<const Part> parts) {
  constexpr std::uint64_t huge = 512'000'000;
  constexpr std::size_t wide = 20;
  std::uint64_t size = 0;
  for (const Part& part : parts) size += part.source->size;
  return size >= huge || parts[0].layout.headings.size() >= wide;
}

/// A long part has totals without labels only if its first or last rows show a sign of them. Those are read in full and
/// by themselves, so the verdict is the same whichever columns were wanted.
bool ends_show_totals(const Stretch& stretch, const Settings& settings, const std::stop_token& stop) {
  std::vector<Job> ends;
  for (const Job& job : stretch.jobs) {
    if (ends.size() < blocks_at_top || job.is_last) ends.push_back({job.part, job.block, job.is_last});
  }
  return layout::has_sign_of_totals(Conversion(ends, settings, {}, {.stop = stop}).run());
}

/// `block` is the table's first block from this stretch, and moves past its last.
bool leave_out_totals(Stretch& stretch, const Conversion& conversion, const table::Table& table, std::size_t& block,
                      const std::function<bool()>& has_sign) {
  const std::size_t first_block = block;
  std::vector<layout::LabelledRow> labelled;
  std::vector<std::uint64_t> starts;
  std::uint64_t rows = 0;
  for (const Job& job : stretch.jobs) {
    for (const layout::LabelledRow& found : job.labelled)
      labelled.push_back({rows + found.row, found.label, found.text});
    const std::size_t count = conversion.rows_of(stretch.first_job + starts.size());
    starts.push_back(std::exchange(rows, rows + count));
    block += count > 0 ? 1 : 0;
  }
  if (stretch.part->source->names_cells) return false;
  std::ranges::stable_sort(labelled, {}, &layout::LabelledRow::row);
  if (!table.unread.empty()) {
    if (!labelled.empty() || has_sign()) throw NeedsAllColumns();
    return false;
  }
  stretch.totals = layout::find_totals(table, first_block, block, labelled);
  if (labelled.empty() && !stretch.totals.rows.empty() && is_long(*stretch.part) && !has_sign()) stretch.totals = {};
  for (const std::uint64_t row : stretch.totals.rows) {
    const auto job = static_cast<std::size_t>(std::ranges::upper_bound(starts, row) - starts.begin()) - 1;
    stretch.jobs[job].left_out.push_back(static_cast<std::uint32_t>(row - starts[job]));
  }
  return !stretch.totals.rows.empty();
}

layout::Findings findings_of(const Stretch& stretch) {
  layout::Findings all;
  for (const Job& job : stretch.jobs) {
    const layout::Findings& found = job.findings;
    all.blank_rows += found.blank_rows;
    all.repeated_tops += found.repeated_tops;
    all.comments += found.comments;
    all.short_rows += found.short_rows;
    all.footer_rows += found.footer_rows;
    all.wide_rows += found.wide_rows;
    if (all.footer_start.empty()) all.footer_start = found.footer_start;
    if (!all.first_wide) all.first_wide = found.first_wide;
    if (!all.first_shifted) all.first_shifted = found.first_shifted;
    if (found.cut_off) all.cut_off = found.cut_off;
  }
  return all;
}

/// A second table follows a blank row. Where those are all over a file, it is searched only if there is another sign:
/// a column that has lost its type, wider rows, or a long footer.
void look_for_stacked_tables(std::span<const Stretch> stretches, const table::Table& table, const Options& options) {
  const auto typed = static_cast<std::size_t>(std::ranges::count_if(
      table.columns, [](const table::Column& column) { return column.type.kind != table::Kind::text; }));
  StackedTables::Layouts found;
  for (const Stretch& stretch : stretches) {
    const layout::Layout& layout = stretch.part->layout;
    const std::size_t expected = layout.profile.typed_columns();
    const bool is_as_expected = expected > 0 && typed >= expected && table.columns.size() <= layout.headings.size() &&
                                findings_of(stretch).footer_rows < 3;
    std::vector<std::size_t> blocks;
    for (const Job& job : stretch.jobs) {
      if (job.findings.blank_rows > 0) blocks.push_back(job.block);
    }
    if (!layout.may_hold_more || blocks.empty()) continue;
    if (blocks.size() > few_blocks && !table.unread.empty()) throw NeedsAllColumns();
    if (blocks.size() > few_blocks && is_as_expected) continue;
    auto layouts = layout::find_stacked_layouts(*stretch.part->source, blocks, options);
    if (layouts.size() > 1) found[stretch.part->source.get()] = std::move(layouts);
  }
  if (!found.empty()) throw StackedTables(std::move(found));
}

void refuse_shifted_rows(const Stretch& stretch) {
  const Source& source = *stretch.part->source;
  const auto wide = findings_of(stretch).first_shifted;
  if (!wide) return;
  throw base::Error(
      std::format("{}, line {}: {} where the table has {}, so its values may be in the wrong columns", source.name,
                  source.line_at(wide->position), base::counted(wide->cells, "cell"), stretch.part->layout.width),
      std::format("put quotes round the cell that holds a \"{}\"; --all-text reads every cell where it stands",
                  base::printable({&source.delimiter, 1})));
}

std::vector<table::Note> notes_on(const Stretch& stretch) {
  const Source& source = *stretch.part->source;
  const layout::Findings found = findings_of(stretch);
  const layout::Totals& totals = stretch.totals;
  std::vector<table::Note> notes;
  const auto note = [&](std::string text, bool is_assumed = false) {
    notes.push_back({std::move(text), {}, is_assumed});
  };
  const auto quoted = [](const std::string& label) {
    return std::format("\"{}\"", base::printable(base::clip(label, 40)));
  };
  for (const auto& [text, is_assumed] : source.notes()) note(text, is_assumed);
  notes.insert(notes.end(), stretch.part->layout.notes.begin(), stretch.part->layout.notes.end());
  if (found.blank_rows > 0) note(std::format("{} skipped", were(found.blank_rows, "blank row")));
  if (found.repeated_tops > 0)
    note(std::format("{} set aside for repeating the header or a title (--keep-totals keeps such rows)",
                     were(found.repeated_tops, "row")));
  if (found.comments > 0)
    note(std::format("{} set aside (--keep-totals keeps such rows)", were(found.comments, "comment line")));
  if (found.footer_rows > 0) {
    note(std::format("{} set aside below the table, starting {} (--keep-totals keeps such rows)",
                     were(found.footer_rows, source.line_word()), found.footer_start));
  }
  if (!totals.rows.empty()) {
    note(std::format("{} set aside for summing up other rows{} (--keep-totals keeps such rows)",
                     were(totals.rows.size(), "row"),
                     totals.first_label.empty() ? "" : ", starting " + quoted(totals.first_label)));
  }
  if (!totals.unproven_label.empty())
    note(std::format("the last row says {} but is not the sum of the others, so it was kept",
                     quoted(totals.unproven_label)),
         true);
  if (found.first_wide) {
    note(std::format("{} wider than the header, first at line {}; the extra cells are in numbered columns",
                     were(found.wide_rows, "row"), source.line_at(found.first_wide->position)));
  }
  if (found.cut_off && found.short_rows == 1) {
    note(std::format("line {} stops after {} with no line end; the file may be cut off",
                     source.line_at(found.cut_off->position), base::counted(found.cut_off->cells, "cell")),
         true);
  } else if (found.short_rows > 0) {
    note(std::format("{} shorter than the header, and ended with missing values", were(found.short_rows, "row")));
  }
  return notes;
}

/// Of many parts, only the first few have their notes shown, but for those that answers must repeat.
std::vector<table::Note> notes_on(std::span<const Stretch> stretches) {
  std::vector<table::Note> notes;
  std::size_t noted = 0;
  for (const Stretch& stretch : stretches) {
    std::vector<table::Note> own = notes_on(stretch);
    noted += own.empty() ? 0 : 1;
    for (table::Note& note : own) {
      if (stretches.size() > 1) note.text = std::format("{}: {}", stretch.part->source->name, note.text);
      if (noted <= most_parts_noted || note.assumed) notes.push_back(std::move(note));
    }
  }
  if (noted > most_parts_noted) {
    notes.push_back({std::format("such notes apply to {}; describe one alone to see them",
                                 base::counted(noted - most_parts_noted, "more file"))});
  }
  return notes;
}

table::Table assemble_wanted(std::span<const Part> parts, const Settings& settings, const Wanted& wanted,
                             const Watch& watch) {
  std::vector<Job> jobs;
  for (const Part& part : parts) {
    for (std::size_t block = part.layout.first_block; block <= part.layout.last_block; ++block)
      jobs.push_back({&part, block});
    jobs.back().is_last = true;
  }
  std::vector<Stretch> stretches;
  for (std::size_t first = 0; const Part& part : parts) {
    stretches.push_back(
        {&part, first, std::span(jobs).subspan(first, part.layout.last_block + 1 - part.layout.first_block)});
    first += stretches.back().jobs.size();
  }

  // Rows that are left out must leave no trace in types or statistics, so finding any means converting afresh.
  for (bool totals_are_known = settings.options.keep_totals;;) {
    Conversion conversion(jobs, settings, wanted, watch);
    table::Table table = conversion.run();
    if (table.columns.empty() && !table.unread.empty()) throw NeedsAllColumns();
    bool has_changed = false;
    for (Stretch& stretch : stretches) has_changed |= !totals_are_known && move_end_up(stretch, conversion);
    if (has_changed) continue;
    if (!totals_are_known) look_for_stacked_tables(stretches, table, settings.options);
    for (std::size_t block = 0; Stretch& stretch : stretches) {
      if (!settings.options.all_text) refuse_shifted_rows(stretch);
      const auto has_sign = [&] { return ends_show_totals(stretch, settings, watch.stop); };
      has_changed |= !totals_are_known && leave_out_totals(stretch, conversion, table, block, has_sign);
    }
    totals_are_known = true;
    if (has_changed) continue;
    const std::vector<table::Note> notes = notes_on(stretches);
    table.notes.insert(table.notes.begin(), notes.begin(), notes.end());
    return table;
  }
}

}  // namespace

table::Table assemble(std::span<const Part> parts, const Settings& settings, const Wanted& wanted, const Watch& watch) {
  const bool fills_cache = !settings.column_folder.empty() && !are_slow_to_read_whole(parts);
  if (wanted.is_all() || fills_cache || !std::ranges::all_of(parts, is_long))
    return assemble_wanted(parts, settings, {}, watch);
  const auto& headings = parts[0].layout.headings;
  const bool wants_any = std::ranges::any_of(
      headings, [&](const layout::Heading& heading) { return wanted.includes(heading.name, heading.header); });
  try {
    // Even to count rows takes one column.
    return assemble_wanted(parts, settings, wants_any ? wanted : wanted.with(headings.at(0).name), watch);
  } catch (const NeedsAllColumns&) {
    return assemble_wanted(parts, settings, {}, watch);
  }
}

}  // namespace sleuth::read
