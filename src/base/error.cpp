#include "base/error.hpp"

#include <cerrno>
#include <system_error>

namespace sleuth::base {

Error system_error(std::string_view action, std::string hint) {
  const std::string reason = std::generic_category().message(errno);
  return Error(std::string(action) + ": " + reason, std::move(hint));
}

void throw_if_cancelled(const std::stop_token& stop) {
  if (stop.stop_requested()) throw Error(Fault::cancelled, "cancelled");
}

}  // namespace sleuth::base
