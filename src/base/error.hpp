#pragma once

#include <chrono>
#include <stdexcept>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

namespace sleuth::base {

enum class Fault {
  failed,     // The job could not be done.
  usage,      // The command or its arguments are wrong.
  bad_query,  // The SQL was refused or does not run; other SQL may.
  stopped,    // A query ran into its time or memory limit.
  declined,   // The question was not understood well enough to answer.
  cancelled,  // The user asked to stop.
};

/// The one exception that leaves a module; a library's own are converted where the library is called.
/// `what()` names the cause in one line, and `hint` the remedy.
class Error : public std::runtime_error {
 public:
  explicit Error(const std::string& cause, std::string remedy = {}) : Error(Fault::failed, cause, std::move(remedy)) {}
  Error(Fault kind, const std::string& cause, std::string remedy = {})
      : std::runtime_error(cause), fault(kind), hint(std::move(remedy)) {}

  Fault fault;
  std::string hint;
  std::vector<std::string> suggestions;  // Questions or values to try instead.
};

/// "`action`: " followed by what `errno` says.
[[nodiscard]] Error system_error(std::string_view action, std::string hint = {});

void throw_if_cancelled(const std::stop_token& stop);
/// Sleeps, unless `stop` cuts it short with a `cancelled` Error.
void pause(std::chrono::milliseconds time, const std::stop_token& stop);

}  // namespace sleuth::base
