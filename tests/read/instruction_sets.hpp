#pragma once

#include <hwy/targets.h>

#include <cstdint>

namespace sleuth::test {

/// Runs `check` once for each instruction set that the vector code is built for and this machine has.
template <class Check>
void on_every_instruction_set(Check check) {
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    if (target != HWY_AVX2 && target != HWY_STATIC_TARGET) continue;
    hwy::SetSupportedTargetsForTest(target);
    check();
  }
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace sleuth::test
