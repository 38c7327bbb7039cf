#include "engine/sql.hpp"

#include <format>

#include "base/text.hpp"

namespace sleuth::engine {
namespace {

// Words that either engine's grammar keeps from standing everywhere that a name can.
constexpr std::string_view keywords =
    " all analyse analyze and anti any array as asc asof asymmetric at authorization between bigint binary bit "
    "boolean both by case cast char character check coalesce collate collation column columns concurrently "
    "constraint create cross dec decimal default deferrable desc describe distinct do else end except exists "
    "extract false fetch float for foreign freeze from full generated glob group grouping grouping_id having ilike "
    "in initially inner inout int integer intersect interval into is isnull join lambda lateral leading left like "
    "limit map national natural nchar none not notnull null nullif numeric offset on only or order out outer "
    "overlaps overlay pivot pivot_longer pivot_wider placing position positional precision primary qualify real "
    "references returning right row select semi setof show similar smallint some struct substring summarize "
    "symmetric table tablesample then time timestamp to trailing treat trim true try_cast union unique unpack "
    "unpivot using values varchar variadic verbose when where window with xmlattributes xmlconcat xmlelement "
    "xmlexists xmlforest xmlnamespaces xmlparse xmlpi xmlroot xmlserialize xmltable "
    "alter cube current_catalog current_date current_path current_role current_schema current_time current_timestamp "
    "current_user deallocate delete drop escape execute insert json_array json_exists json_object json_query "
    "json_table json_value listagg localtime localtimestamp normalize prepare recursive rollup skip uescape ";

bool is_plain(std::string_view name) {
  return !name.empty() && (name.front() < '0' || name.front() > '9') &&
         name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") == std::string_view::npos &&
         !keywords.contains(std::format(" {} ", name));
}

}  // namespace

std::string identifier(std::string_view name) {
  return is_plain(name) ? std::string(name) : '"' + base::replace_all(name, "\"", "\"\"") + '"';
}

std::string literal(std::string_view text) {
  // A statement cannot hold a zero byte, but a cell can.
  std::string quoted = "'" + base::replace_all(text, "'", "''") + "'";
  if (!text.contains('\0')) return quoted;
  return "(" + base::replace_all(quoted, std::string_view("\0", 1), "' || chr(0) || '") + ")";
}

}  // namespace sleuth::engine
