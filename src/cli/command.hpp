// A command is a value: parsing, help and the reference page all derive from it.
#pragma once

#include <functional>
#include <stop_token>
#include <string>
#include <vector>

#include "ops/parameters.hpp"

namespace sleuth::cli {

struct Call {
  std::vector<std::string> operands;
  ops::Arguments arguments;
  std::stop_token stop;  // Ctrl-C.
  bool json = false;     // Standard output takes JSON. An Error is then printed there as JSON too.
};

struct Command {
  std::string name;      // Empty for the question, which needs none.
  std::string operands;  // As the usage line shows them: "FILE... QUESTION".
  std::string summary;
  std::vector<ops::Parameter> parameters;
  bool reads_files = false;   // Adds the reading options, under a heading of their own.
  bool is_data_tool = false;  // JSON when piped, and `op` in its errors.
  /// An Error that it throws is printed, and sets the exit status.
  std::function<void(const Call&)> run;
};

/// Every command, in the order of the help.
[[nodiscard]] std::vector<Command> commands();

}  // namespace sleuth::cli
