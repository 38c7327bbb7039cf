// An option is declared once; its flag, its help, its MCP schema and its line in the reference derive from that.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "base/json.hpp"

namespace sleuth::ops {

struct Parameter {
  enum class Kind { text, list, count, number, flag };

  std::string name;  // `group_by`, which the command line spells `--group-by`.
  Kind kind = Kind::text;
  std::string help;
  std::string placeholder;  // What the help calls its value: "PATH".
  base::Json fallback;      // Null for none.
  std::vector<std::string> choices;
  bool required = false;
  bool one_at_a_time = false;    // A list whose flag is repeated for each value, so that it swallows no file name.
  bool is_self_evident = false;  // Its name tells an agent enough, so its help is not sent.
};

/// `--group-by`.
[[nodiscard]] std::string flag_of(const Parameter& parameter);

/// Values that were checked against their parameters. Asking for one that is absent gives "", {}, 0 or false.
class Arguments {
 public:
  /// `given` is an object. Throws a usage Error for an unknown name, a wrong kind of value or a missing one.
  Arguments(std::span<const Parameter> parameters, const base::Json& given);

  [[nodiscard]] bool has(const std::string& name) const { return values_.contains(name); }
  [[nodiscard]] std::string text(const std::string& name) const;
  [[nodiscard]] std::vector<std::string> list(const std::string& name) const;
  [[nodiscard]] std::uint64_t count(const std::string& name) const;
  [[nodiscard]] double number(const std::string& name) const;
  [[nodiscard]] bool flag(const std::string& name) const;

  /// What gives `parameter` the same value on a command line.
  [[nodiscard]] std::vector<std::string> words(const Parameter& parameter) const;

  void set(const std::string& name, std::string text) { values_[name] = std::move(text); }

 private:
  base::Json values_ = base::Json::object();
};

}  // namespace sleuth::ops
