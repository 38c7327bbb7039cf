// Who may use the notebook: neither another site in the user's browser, nor another user of the machine.
#pragma once

#include <string>

#include "serve/http.hpp"

namespace sleuth::serve {

/// Whether the request names this machine as its host, which one through a rebound name does not, and comes from no
/// other site's page.
[[nodiscard]] bool is_from_here(const Request& request);

/// The secrets that the page sends as `Authorization: Bearer`. A cookie would also go to every other port.
class Gate {
 public:
  explicit Gate(int port);

  [[nodiscard]] std::string address() const;
  /// For a browser's command line, which all users can read: its secret works only for this user's processes.
  [[nodiscard]] std::string launch_address() const;
  [[nodiscard]] bool admits(const Request& request) const;

 private:
  int port_;
  std::string token_;
  std::string launch_token_;
};

}  // namespace sleuth::serve
