// What each program answered, in one form, so that only programs that agree are compared.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>

#include "base/json.hpp"

namespace sleuth::speed {

using Figures = std::map<std::string, base::Json>;

using Reader = std::function<Figures(const base::Json& printed)>;

/// From sleuth's `profile`: "amount nulls", "amount min" and so on. Distinct counts are estimates, and are left out.
[[nodiscard]] Figures figures_of_profile(const base::Json& printed);
/// From an object, or the first in a list.
[[nodiscard]] Figures figures_of_record(const base::Json& printed);
/// The second cell of each row under its first: of a list of objects, a data tool's rows, an answer's or a schema's.
[[nodiscard]] Figures figures_of_rows(const base::Json& printed);
/// The same, with only the first cells.
[[nodiscard]] Figures figures_of_names(const base::Json& printed);

/// The first cell of an answer, or of a list of objects.
[[nodiscard]] Figures figures_of_cell(const base::Json& printed);

/// One of their figures that we lack or that differs.
[[nodiscard]] std::optional<std::string> disagreement(const Figures& ours, const Figures& theirs);

}  // namespace sleuth::speed
