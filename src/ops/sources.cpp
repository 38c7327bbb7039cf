#include "ops/sources.hpp"

namespace sleuth::ops {

const std::vector<Parameter>& reading_parameters() {
  using enum Parameter::Kind;
  static const std::vector<Parameter> parameters{
      {"table", text, "The one table or sheet to use", "NAME"},
      {"delimiter", text, "The character between cells, or \"tab\"", "CHAR"},
      {"encoding", text, "The text encoding, such as windows-1252", "NAME"},
      {"header_row", count, "The row that holds the column names, from 1", "N"},
      {"no_header", flag, "The first row is data"},
      {.name = "date_order", .help = "How to read 03/04/05", .placeholder = "ORDER", .choices = {"dmy", "mdy", "ymd"}},
      {"decimal", text, "The decimal mark: \".\" or \",\"", "CHAR"},
      {.name = "type",
       .kind = list,
       .help = "Read a column as this type; cells that do not fit are missing",
       .placeholder = "COLUMN=TYPE",
       .one_at_a_time = true},
      {"keep_totals", flag, "Keep total and subtotal rows"},
      {"all_text", flag, "Read every column as text"},
      {"source_column", flag, "Add source_file, the file that each row came from"},
  };
  return parameters;
}

card::Sources sources_from(std::vector<std::string> inputs, const Arguments& arguments) {
  return {.inputs = std::move(inputs),
          .reading = {.delimiter = arguments.text("delimiter"),
                      .encoding = arguments.text("encoding"),
                      .header_row =
                          arguments.has("header_row") ? std::optional(arguments.count("header_row")) : std::nullopt,
                      .no_header = arguments.flag("no_header"),
                      .date_order = arguments.text("date_order"),
                      .decimal = arguments.text("decimal"),
                      .types = arguments.list("type"),
                      .keep_totals = arguments.flag("keep_totals"),
                      .all_text = arguments.flag("all_text"),
                      .source_column = arguments.flag("source_column")},
          .table = arguments.text("table"),
          .caching = arguments.flag("no_cache") ? read::Caching::off : read::Caching::on,
          .timeout = limits_from(arguments, {}).timeout};
}

Parameter limit_parameter() {
  return {.name = "limit",
          .kind = Parameter::Kind::count,
          .help = "Rows to show",
          .placeholder = "N",
          .fallback = engine::Limits{}.rows,
          .is_self_evident = true};
}

Parameter timeout_parameter() {
  return {"timeout", Parameter::Kind::number, "Seconds that one query may take", "SECONDS", 30};
}

engine::Limits limits_from(const Arguments& arguments, std::stop_token stop) {
  engine::Limits limits{.stop = std::move(stop)};
  if (arguments.has("limit")) limits.rows = arguments.count("limit");
  if (arguments.has("timeout")) limits.timeout = std::chrono::duration<double>(arguments.number("timeout"));
  return limits;
}

}  // namespace sleuth::ops
