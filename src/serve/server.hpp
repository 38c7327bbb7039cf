// The notebook: a page in the browser, served from this process.
#pragma once

#include <functional>
#include <optional>
#include <stop_token>
#include <string>

#include "serve/notebook.hpp"

namespace sleuth::serve {

/// Tried first, so that the browser finds the user's theme again.
inline constexpr int usual_port = 8723;

struct Addresses {
  std::string to_print;
  std::string to_launch;  // Safe on a command line.
};

/// Serves until `stop`, on the loopback address. With no `port` it takes the usual one, or any if that is taken.
/// Throws an Error if it cannot listen.
void serve(Notebook& notebook, std::optional<int> port, const std::function<void(const Addresses&)>& on_listening,
           const std::stop_token& stop);

}  // namespace sleuth::serve
