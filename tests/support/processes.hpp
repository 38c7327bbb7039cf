#pragma once

#include <sys/types.h>

#include <functional>
#include <vector>

namespace sleuth::test {

/// Waits up to twenty seconds for `condition`.
[[nodiscard]] bool eventually(const std::function<bool()>& condition);

[[nodiscard]] std::vector<pid_t> children_of(pid_t parent);
/// Waits for `parent` to have a confined engine process, which is one that has been given a query.
[[nodiscard]] pid_t engine_of(pid_t parent);
/// False for a zombie too.
[[nodiscard]] bool is_running(pid_t process);

}  // namespace sleuth::test
