// Runs a reply's queries, each through the checks.
#pragma once

#include <cstddef>
#include <expected>
#include <vector>

#include "ask/inquiry.hpp"
#include "reply/reply.hpp"

namespace sleuth::ask {

/// Rows kept of each result for prose and charts, even when fewer are shown.
inline constexpr std::size_t rows_kept = 1000;

/// `may_repair` says that a Problem would go back to the model, so that a doubtful filter is worth raising.
/// A query that is stopped or cancelled throws.
[[nodiscard]] std::expected<Worked, Problem> run_step(const Inquiry& inquiry, const reply::Step& step,
                                                      const std::vector<reply::ColumnFormat>& formats,
                                                      bool may_repair = false);

/// Appends the reply's steps to `done` and emits their events; or, at the first Problem, appends none.
[[nodiscard]] std::optional<Problem> run_steps(const Inquiry& inquiry, const reply::Reply& reply, bool may_repair,
                                               std::vector<Worked>& done);

}  // namespace sleuth::ask
