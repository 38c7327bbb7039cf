#include "engine/outline.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "engine/outline/walk.hpp"

namespace sleuth::engine {

Outline outline(const std::string& sql, const base::Json& tree, const std::vector<table::Table>& tables) {
  using outlining::part;
  outlining::Walk walk(sql, tables);
  const outlining::Relation result = walk.query(part(tree, "node"), nullptr);
  for (const auto& [name, lineage] : result.columns) {
    outlining::absorb(walk.facts.any_output, lineage);
    if (!result.has_unknown_columns) walk.facts.outputs.push_back(lineage);
  }
  if (result.has_unknown_columns) outlining::absorb(walk.facts.any_output, result.whole);
  return std::move(walk.facts);
}

std::optional<std::size_t> keyword_before(const std::string& sql, std::size_t at, std::string_view keyword) {
  const std::size_t end = at == 0 ? 0 : sql.find_last_not_of(" \t\r\n", at - 1) + 1;
  const bool is_there = at <= sql.size() && end >= keyword.size() &&
                        base::lower(sql.substr(end - keyword.size(), keyword.size())) == keyword;
  return is_there ? std::optional(end - keyword.size()) : std::nullopt;
}

std::string edited(std::string sql, std::vector<Edit> edits) {
  std::ranges::sort(edits, std::greater{}, [](const Edit& edit) { return edit.span.at; });
  for (const Edit& edit : edits) sql.replace(edit.span.at, edit.span.size, edit.text);
  return sql;
}

}  // namespace sleuth::engine
