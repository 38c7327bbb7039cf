// What the suites that call a model share.
#pragma once

#include <gmock/gmock.h>

#include <string>

#include "model/choose.hpp"
#include "support/in_process.hpp"
#include "support/model_server.hpp"

namespace sleuth::test {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

inline model::Request request_for(const std::string& question) {
  return {.system = "Answer in JSON.",
          .messages = {{.text = question}},
          .schema = base::Json::parse(
              R"({"type": "object", "properties": {"answer": {"type": "string", "enum": ["yes", "no"]}},
                                          "required": ["answer"], "additionalProperties": false})"),
          .most_tokens = 100};
}

/// A turn that is this status with an error's usual body, and may be retried at once.
inline Turn failing(int status, const std::string& message) {
  return {.raw = Served{.status = status,
                        .headers = {{"retry-after-ms", "1"}},
                        .pieces = {base::Json{{"error", {{"message", message}}}}.dump()}}};
}

class Asking : public testing::Test {
 protected:
  model::Choice choose() {
    const Inside inside(workdir);
    return model::choose(options);
  }

  model::Completion ask(const model::Request& request = request_for("Is it?"), const std::stop_token& stop = {}) {
    const Inside inside(workdir);
    return model::choose(options).model->complete(request, listener, stop);
  }

  std::string failure() {
    return error_from([&] { ask(); });
  }

  [[nodiscard]] std::filesystem::path home() const { return workdir.environment.at("HOME"); }

  Workdir workdir;
  model::Options options;
  model::Listener listener;
};

}  // namespace sleuth::test
