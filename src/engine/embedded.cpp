#include "engine/embedded.hpp"

#include <sys/socket.h>

#include <algorithm>
#include <array>
#include <condition_variable>
#include <format>
#include <mutex>

#include "base/environment.hpp"
#include "base/error.hpp"
#include "base/process.hpp"
#include "engine/channel.hpp"
#include "table/blocks.hpp"

namespace sleuth::engine {
namespace {

using base::Error;
using base::Fault;
using base::Json;

// Each process has a memory cap of its own, so further queries wait their turn.
constexpr std::size_t most_workers = 4;

Json described(const table::Table& table) {
  Json files = Json::array();
  for (const auto& file : table.files) files.push_back(file.string());
  Json stats = Json::array();
  for (const table::Column& column : table.columns) {
    const table::Stats& known = column.stats;
    stats.push_back(encode_stats(
        {.null_count = known.null_count, .distinct_count = known.distinct_count, .min = known.min, .max = known.max}));
  }
  return {{"op", "add_table"},
          {"name", table.name},
          {"columns", encode_columns(table.columns)},
          {"stats", std::move(stats)},
          {"rows", table.row_count},
          {"size", table.size_bytes},
          {"files", std::move(files)},
          {"source_column", table.wants_source_column}};
}

Result result_in(Json reply) {
  Result result{.total = reply.at("total")};
  for (const Json& field : reply.at("schema"))
    result.schema.push_back({field.at("name"), table::type_named(field.at("type"))});
  for (Json& cells : reply.at("rows")) {
    Row& row = result.rows.emplace_back();
    for (Json& cell : cells) row.push_back(cell.is_null() ? Cell{} : std::move(cell.get_ref<std::string&>()));
  }
  return result;
}

/// One engine process.
class Worker {
 public:
  Worker() {
    std::array<int, 2> ends{};
    if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
      throw base::system_error("cannot start the query engine");
    }
    socket_ = base::Fd(ends[0]);
    const base::Fd far_end(ends[1]);
    base::Launch launch{.command = {base::libexec_folder() / "sleuth-engine", spill_.path()},
                        .descriptors = {{worker_socket, far_end.get()}},
                        .folder = spill_.path(),
                        .own_session = true};
    for (const std::string name : {"TZ", "SLEUTH_MEMORY_MB"}) {
      if (const auto value = base::environment_variable(name)) launch.environment.push_back(name + "=" + *value);
    }
    process_.emplace(launch);
  }

  bool is_alive() { return !process_->poll(); }

  /// The reply, which may hold an error. After a throw the worker is of no more use.
  Json exchange(const std::vector<table::Table>& tables, const Json& request, int file, const Limits& limits) {
    const std::stop_callback on_stop(limits.stop, [this] { ::shutdown(socket_.get(), SHUT_RDWR); });
    if (!std::exchange(has_tables_, true)) {
      for (const auto& table : tables) {
        send(socket_.get(), described(table), table.blocks ? table.blocks->descriptor() : -1);
        if (table.blocks) send(socket_.get(), {}, table.blocks->source());
      }
    }
    const Deadline deadline = limits.deadline();
    send(socket_.get(), request, file);
    if (auto reply = receive(socket_.get(), deadline)) return std::move(reply->body);

    base::throw_if_cancelled(limits.stop);
    if (Deadline::clock::now() >= deadline) throw out_of_time(limits);
    throw Error(Fault::stopped, "the query was stopped: its engine ran out of memory or crashed",
                "ask for less, or raise SLEUTH_MEMORY_MB");
  }

 private:
  base::TempFolder spill_;
  base::Fd socket_;
  std::optional<base::Process> process_;  // Last, so that it has ended before its folder is removed.
  bool has_tables_ = false;
};

}  // namespace

struct Embedded::Pool {
  Json ask(const Json& request, const Limits& limits, int file = -1) {
    Lease lease(*this, limits.stop);
    if (!lease.worker || !lease.worker->is_alive()) lease.worker = std::make_unique<Worker>();
    Json reply = lease.worker->exchange(tables, request, file, limits);
    const Fault fault = reply.value("fault", Fault::failed);
    lease.is_reusable = fault != Fault::stopped && !limits.stop.stop_requested();
    if (reply.contains("error")) throw Error(fault, reply.at("error"), reply.at("hint"));
    return reply;
  }

  /// The right to run one query, with an idle worker if there was one.
  struct Lease {
    Lease(Pool& lender, const std::stop_token& stop) : pool(lender) {
      std::unique_lock lock(pool.mutex);
      pool.returned.wait(lock, stop, [&] { return pool.busy < most_workers; });
      base::throw_if_cancelled(stop);
      ++pool.busy;
      if (pool.idle.empty()) return;
      worker = std::move(pool.idle.back());
      pool.idle.pop_back();
    }
    ~Lease() {
      const std::scoped_lock lock(pool.mutex);
      if (is_reusable) pool.idle.push_back(std::move(worker));
      --pool.busy;
      pool.returned.notify_one();
    }

    Pool& pool;
    std::unique_ptr<Worker> worker;
    bool is_reusable = false;
  };

  std::vector<table::Table> tables;
  std::mutex mutex;
  std::condition_variable_any returned;
  std::vector<std::unique_ptr<Worker>> idle;
  std::size_t busy = 0;
};

Embedded::Embedded() : pool_(std::make_unique<Pool>()) {}

Embedded::~Embedded() = default;

void Embedded::warm_up() { pool_->idle.push_back(std::make_unique<Worker>()); }

void Embedded::attach(std::vector<table::Table>& tables, const std::stop_token& stop) {
  pool_->tables = tables;
  for (table::Table& table : tables) {
    if (table.blocks) continue;
    try {
      const Json reply =
          pool_->ask({{"op", "describe"}, {"table", table.name}}, {.timeout = std::chrono::minutes(10), .stop = stop});
      table.row_count = reply.at("rows");
      table.columns = decode_columns(reply.at("columns"));
    } catch (const Error& error) {
      if (error.fault == Fault::cancelled) throw;
      throw Error(std::format("{} cannot be read as Parquet: {}", table.path, error.what()),
                  "write or copy the file again");
    }
  }
}

std::vector<std::optional<table::Stats>> Embedded::tally(const std::string& table, bool is_small,
                                                         const Limits& limits) {
  std::vector<std::optional<table::Stats>> all;
  const Json reply = pool_->ask({{"op", "tally"}, {"table", table}, {"is_small", is_small}}, limits);
  for (const Json& stats : reply.at("columns"))
    all.push_back(stats.is_null() ? std::nullopt : std::optional(decode_stats(stats)));
  return all;
}

Result Embedded::run(const std::string& sql, const Limits& limits) {
  return result_in(pool_->ask({{"op", "run"}, {"sql", sql}, {"rows", limits.rows}}, limits));
}

Result Embedded::write(const std::string& sql, ExportFormat format, int descriptor, const Limits& limits) {
  return result_in(
      pool_->ask({{"op", "write"}, {"sql", sql}, {"rows", limits.rows}, {"format", format}}, limits, descriptor));
}

Json Embedded::parse(const std::string& sql, const Limits& limits) {
  return std::move(pool_->ask({{"op", "parse"}, {"sql", sql}}, limits).at("tree"));
}

Json Embedded::tree_of(const std::string& sql, const Limits& limits) {
  return std::move(pool_->ask({{"op", "tree"}, {"sql", sql}}, limits).at("tree"));
}

}  // namespace sleuth::engine
