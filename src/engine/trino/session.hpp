// Trino's client protocol: a statement, its pages, its transaction and its cancellation.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "base/error.hpp"
#include "base/json.hpp"
#include "engine/engine.hpp"
#include "engine/trino/coordinator.hpp"

namespace sleuth::engine::trino {

/// An error that Trino reported for a statement.
struct Rejection : base::Error {
  Rejection(base::Error error, std::string its_name) : base::Error(std::move(error)), name(std::move(its_name)) {}

  std::string name;  // SYNTAX_ERROR.
};

/// Takes the result's `columns` and the rows of one page, which may be none. Returns whether more are wanted.
using PageSink = std::function<bool(const base::Json& columns, const base::Json& rows)>;

/// Statements under one time limit, in UTC. One that is left unfinished, for any reason, is cancelled on the server.
class Session {
 public:
  Session(const Coordinator& coordinator, const Limits& limits);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session() { end_transaction(); }

  /// Runs `sql` in a read-only transaction.
  void read(const std::string& sql, const PageSink& take);
  /// The text of an EXPLAIN, planned with these session properties ("name=value,…").
  std::string explain(const std::string& statement, std::string_view properties);

 private:
  /// Returns whether the statement ran to its end.
  bool execute(const std::string& sql, std::string_view properties, const PageSink& take);
  base::Json exchange(const http::Request& request);
  void cancel(const std::string& path) const noexcept;
  void end_transaction() noexcept;

  const Coordinator& coordinator_;
  Limits limits_;
  Coordinator::Clock::time_point deadline_;
  std::string transaction_;
};

}  // namespace sleuth::engine::trino
