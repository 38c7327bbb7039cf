// Messages between sleuth and an engine process, over a socket.
#pragma once

#include <chrono>
#include <optional>
#include <vector>

#include "base/file.hpp"
#include "base/json.hpp"
#include "table/table.hpp"

namespace sleuth::engine {

/// The descriptor on which an engine process finds its end of the socket.
inline constexpr int worker_socket = 3;

struct Message {
  base::Json body;
  base::Fd file;  // If one was sent along.
};

using Deadline = std::chrono::steady_clock::time_point;

/// False if the other end has gone.
bool send(int socket, const base::Json& body, int file = -1);
/// Nothing if the other end has gone or the deadline has passed.
[[nodiscard]] std::optional<Message> receive(int socket, Deadline deadline = Deadline::max());

/// Columns' names, headers and types, as they travel.
[[nodiscard]] base::Json encode_columns(const std::vector<table::Column>& columns);
[[nodiscard]] std::vector<table::Column> decode_columns(const base::Json& encoded);

/// All but the samples.
[[nodiscard]] base::Json encode_stats(const table::Stats& stats);
[[nodiscard]] table::Stats decode_stats(const base::Json& encoded);

}  // namespace sleuth::engine
