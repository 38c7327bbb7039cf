// A reply as a model writes it, and as a saved answer keeps it. Steps count from 1 there, and a format has no
// unit: that comes from the data.
#pragma once

#include <optional>
#include <string_view>

#include "base/json.hpp"
#include "reply/reply.hpp"

namespace sleuth::reply {

/// The schema of a whole reply. `look` is among its statuses only if `may_look`.
[[nodiscard]] base::Json full_schema(bool may_look);
/// `{sql}` alone, for a model whose every token is slow and whose prose is not worth showing.
[[nodiscard]] base::Json brief_schema();
/// What `sql` starts with there when the tables cannot answer; the rest says what is missing.
inline constexpr std::string_view missing_marker = "MISSING:";

/// Reads either form. A key that is absent or of the wrong type is left at its default.
/// `earlier_steps` have run already, so the reply's own are numbered after them. Nothing if `value` is no reply.
[[nodiscard]] std::optional<Reply> from_json(const base::Json& value, std::size_t earlier_steps = 0);
[[nodiscard]] base::Json to_json(const Reply& reply);

[[nodiscard]] std::string_view name_of(Format format);
[[nodiscard]] std::string_view name_of(Chart::Kind kind);

}  // namespace sleuth::reply
