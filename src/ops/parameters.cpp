#include "ops/parameters.hpp"

#include <algorithm>
#include <cmath>
#include <format>

#include "base/error.hpp"
#include "base/names.hpp"
#include "base/text.hpp"

namespace sleuth::ops {
namespace {

using base::Json;
using Kind = Parameter::Kind;

base::Error wrong(const Parameter& parameter, std::string_view problem) {
  return {base::Fault::usage, std::format("{} {}", flag_of(parameter), problem), parameter.help};
}

// The command line gives numbers as text, and agents often do too.
double as_number(const Json& value) {
  const Json number = value.is_string() ? Json::parse(value.get<std::string>(), nullptr, false) : value;
  return number.is_number() ? number.get<double>() : std::nan("");
}

Json checked(const Parameter& parameter, const Json& value) {
  switch (parameter.kind) {
    case Kind::text:
      if (!value.is_string()) throw wrong(parameter, "takes text");
      if (!parameter.choices.empty() && !std::ranges::contains(parameter.choices, value.get<std::string>())) {
        throw wrong(parameter, "takes one of " + base::join(parameter.choices, ", "));
      }
      return value;
    case Kind::list:
      if (value.is_string()) return Json::array({value});
      if (!value.is_array() || !std::ranges::all_of(value, &Json::is_string))
        throw wrong(parameter, "takes a list of texts");
      return value;
    case Kind::count:
      if (const double count = as_number(value); count >= 0 && count == std::floor(count)) {
        return static_cast<std::uint64_t>(std::min(count, 1e18));
      }
      throw wrong(parameter, "takes a whole number, 0 or more");
    case Kind::number:
      if (const double number = as_number(value); number > 0) return number;
      throw wrong(parameter, "takes a number above 0");
    case Kind::flag:
      if (!value.is_boolean()) throw wrong(parameter, "takes true or false");
      return value;
  }
  return value;
}

}  // namespace

std::string flag_of(const Parameter& parameter) { return "--" + base::replace_all(parameter.name, "_", "-"); }

Arguments::Arguments(std::span<const Parameter> parameters, const Json& given) {
  std::vector<std::string> names;
  for (const Parameter& parameter : parameters) names.push_back(parameter.name);
  for (const auto& [name, value] : given.items()) {
    if (std::ranges::contains(names, name)) continue;
    const base::Error unknown = base::unknown_name("option", name, names);
    throw base::Error(base::Fault::usage, unknown.what(), unknown.hint);
  }
  for (const Parameter& parameter : parameters) {
    const Json value =
        given.contains(parameter.name) && !given[parameter.name].is_null() ? given[parameter.name] : parameter.fallback;
    if (!value.is_null()) values_[parameter.name] = checked(parameter, value);
    if (parameter.required && value.empty()) throw wrong(parameter, "is required");
  }
}

std::string Arguments::text(const std::string& name) const { return values_.value(name, ""); }

std::vector<std::string> Arguments::list(const std::string& name) const {
  return values_.value(name, std::vector<std::string>{});
}

std::uint64_t Arguments::count(const std::string& name) const { return values_.value(name, std::uint64_t{0}); }

double Arguments::number(const std::string& name) const { return values_.value(name, 0.0); }

bool Arguments::flag(const std::string& name) const { return values_.value(name, false); }

std::vector<std::string> Arguments::words(const Parameter& parameter) const {
  if (!has(parameter.name) || values_[parameter.name] == false) return {};
  if (parameter.kind == Kind::flag) return {flag_of(parameter)};
  std::vector<std::string> words;
  for (const Json& value : values_[parameter.name])  // A single value is a range of one.
    words.insert(words.end(), {flag_of(parameter), value.is_string() ? value.get<std::string>() : value.dump()});
  return words;
}

}  // namespace sleuth::ops
