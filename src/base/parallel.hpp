#pragma once

#include <cstddef>
#include <functional>
#include <stop_token>

namespace sleuth::base {

/// How many threads `in_parallel` uses for `count` jobs.
[[nodiscard]] std::size_t workers_for(std::size_t count);

/// Runs `job(index, worker)` for each index below `count`, starting them in order. After a failure or a stop it starts
/// no more, and throws what the earliest failed job threw.
void in_parallel(std::size_t count, const std::stop_token& stop,
                 const std::function<void(std::size_t index, std::size_t worker)>& job);

}  // namespace sleuth::base
