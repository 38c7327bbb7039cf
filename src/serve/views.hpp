// The core's values as JSON for the page, with every number also spelled as a person reads it.
#pragma once

#include "ask/events.hpp"
#include "base/json.hpp"
#include "serve/workspace.hpp"

namespace sleuth::serve {

/// `{columns[{label, is_number}], cells, total}`.
[[nodiscard]] base::Json grid_view(const ask::Step& step);

/// The event's own JSON, with `columns` for a result; and for a chart `x_cells`, `x_format`, `x_unit` and each
/// series' `cells`.
[[nodiscard]] base::Json event_view(const ask::Event& event);

/// `{planner_first, name, is_private, share, download}`, where `download` is the `{name, bytes}` of a local model to
/// offer.
[[nodiscard]] base::Json model_view(const ask::Conversation& conversation);

/// `[{name, file, sheet, is_sample, rows, columns, notes[{text, assumed}]}]`.
[[nodiscard]] base::Json tables_view(const Workspace& workspace, const Uploads& uploads);

/// `{date_order, decimal, header_row, keep_totals}`: the reading options that the page offers.
[[nodiscard]] base::Json reading_view(const read::Options& reading);
/// `reading` with those taken from such a view.
[[nodiscard]] read::Options with_choices(read::Options reading, const base::Json& view);

/// `{type: "error", fault, error, hint, suggestions}`.
[[nodiscard]] base::Json error_view(const std::exception& failure, const Uploads& uploads);

}  // namespace sleuth::serve
