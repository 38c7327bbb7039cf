// The Ollama that ships with sleuth, started on loopback with a folder of models of the test's own.
#pragma once

#include "model/local.hpp"
#include "support/asking.hpp"

namespace sleuth::test {

class RealOllama : public Asking {
 protected:
  RealOllama() {
    workdir.environment["PATH"].insert(0, build_path("libexec/sleuth:").string());
    workdir.environment["SLEUTH_LOCAL_IDLE"] = "30";
  }

  ~RealOllama() override {
    const Inside inside(workdir);
    model::stop_local_server({});
  }
};

}  // namespace sleuth::test
