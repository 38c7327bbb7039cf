// The operations as MCP tools.
#pragma once

#include <string>

#include "base/json.hpp"
#include "card/warm.hpp"
#include "mcp/roots.hpp"
#include "ops/operation.hpp"
#include "read/options.hpp"

namespace sleuth::mcp {

class Tools {
 public:
  explicit Tools(Roots roots) : roots_(std::move(roots)) {}

  [[nodiscard]] static base::Json list();
  /// What holds for every tool, said once.
  [[nodiscard]] std::string instructions() const;
  /// The call's result; a failure is one too, with `isError`. Safe to call from many threads.
  [[nodiscard]] base::Json call(const ops::Operation& operation, base::Json arguments, read::Watch watch);

 private:
  Roots roots_;
  card::WarmDatasets datasets_;
};

}  // namespace sleuth::mcp
