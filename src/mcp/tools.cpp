#include "mcp/tools.hpp"

#include <algorithm>
#include <format>

#include "base/text.hpp"
#include "engine/trino/address.hpp"
#include "ops/sources.hpp"

namespace sleuth::mcp {
namespace {

using base::Json;
using Kind = ops::Parameter::Kind;

// Every client pays for the list in every conversation, so a parameter whose name says it all goes undescribed.
Json schema_of(const ops::Parameter& parameter) {
  constexpr std::array types{"string", "array", "integer", "number", "boolean"};
  Json schema = {{"type", types.at(static_cast<std::size_t>(parameter.kind))}};
  if (parameter.kind == Kind::list) schema["items"] = {{"type", "string"}};
  if (!parameter.is_self_evident) schema["description"] = parameter.help;
  if (!parameter.fallback.is_null()) schema["default"] = parameter.fallback;
  return schema;
}

Json tool_for(const ops::Operation& operation) {
  const Json one_path = {{"type", "string"}};
  const Json several_paths = {{"anyOf", {one_path, {{"type", "array"}, {"items", one_path}}}}};
  Json properties = {{"path", operation.spans_tables ? several_paths : one_path}};
  Json required = Json::array({"path"});
  for (const ops::Parameter& parameter : operation.parameters) {
    properties[parameter.name] = schema_of(parameter);
    if (parameter.required) required.push_back(parameter.name);
  }
  properties["options"] = {{"type", "object"}};
  return {
      {"name", operation.name},
      {"description", operation.summary},
      {"inputSchema", {{"type", "object"}, {"properties", std::move(properties)}, {"required", std::move(required)}}},
      {"annotations", {{"readOnlyHint", true}, {"openWorldHint", false}}}};
}

std::vector<ops::Parameter> shared_options() {
  std::vector<ops::Parameter> options = ops::reading_parameters();
  options.push_back(ops::timeout_parameter());
  return options;
}

ops::Arguments checked(const ops::Operation& operation, Json given) {
  if (given.contains("options") && (given["options"].is_object() || given["options"].is_null())) {
    const Json options = std::move(given["options"]);
    given.erase("options");
    for (const auto& [name, value] : options.items()) given[base::snake_case(name)] = value;
  }
  std::vector<ops::Parameter> parameters{
      {.name = "path", .kind = Kind::list, .help = "A file, folder or glob", .required = true}};
  parameters.append_range(operation.parameters);
  parameters.append_range(shared_options());
  return {parameters, given};
}

Json result_of(Json envelope, bool is_error) {
  Json text = {{"type", "text"}, {"text", base::dump(envelope)}};
  return {
      {"content", Json::array({std::move(text)})}, {"structuredContent", std::move(envelope)}, {"isError", is_error}};
}

}  // namespace

Json Tools::list() {
  Json tools = Json::array();
  for (const ops::Operation& operation : ops::operations()) tools.push_back(tool_for(operation));
  return tools;
}

std::string Tools::instructions() const {
  std::vector<std::string> options;
  for (const ops::Parameter& option : shared_options()) options.push_back(option.name);
  const std::vector<std::string> folders = roots_.names();
  return std::format(
      "Use these tools instead of reading CSV, Excel, JSON or Parquet files. Start with profile or describe. path is a "
      "file, folder or glob under {}. Where a note or error names a --flag, pass it in options ({}); table picks a "
      "sheet.{}",
      base::join(folders, " or "), base::join(options, ", "),
      std::ranges::any_of(folders, engine::trino::is_address)
          ? " A Trino address is a path too, with /TABLE after it for one table; SQL there is Trino's."
          : "");
}

Json Tools::call(const ops::Operation& operation, Json arguments, read::Watch watch) {
  try {
    const ops::Arguments given = checked(operation, std::move(arguments));
    std::vector<std::string> inputs = given.list("path");
    for (std::string& input : inputs) input = roots_.locate(input);
    card::Sources sources = ops::sources_from(std::move(inputs), given);
    sources.will_query = operation.runs_sql;
    sources.caching = read::Caching::read_only;  // The server writes nothing that outlasts it.
    watch.may_read = [this](const std::filesystem::path& file) { return roots_.admits(file); };
    return result_of(ops::perform(operation, *datasets_.open(sources, watch), given, watch.stop), false);
  } catch (const base::Error& error) {
    return result_of(ops::failure(operation.name, error), true);
  } catch (const std::exception& error) {
    return result_of(ops::failure(operation.name, base::Error(error.what())), true);
  }
}

}  // namespace sleuth::mcp
