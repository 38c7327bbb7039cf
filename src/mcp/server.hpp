#pragma once

#include <stop_token>

#include "mcp/roots.hpp"

namespace sleuth::mcp {

/// Serves the data tools on standard input and output. At the end of input it finishes the calls in flight and
/// returns; on `stop` it cancels them.
void serve(Roots roots, const std::stop_token& stop);

}  // namespace sleuth::mcp
