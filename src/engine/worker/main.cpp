// The engine process: takes tables, confines itself, then answers one request at a time. engine/embedded.cpp starts
// it, with a spill folder as its argument, and kills it when a query overruns.
#include <poll.h>

#include <cstdlib>
#include <thread>

#include "base/error.hpp"
#include "engine/channel.hpp"
#include "engine/sql.hpp"
#include "engine/worker/catalog.hpp"
#include "engine/worker/confine.hpp"
#include "engine/worker/export.hpp"
#include "engine/worker/first_rows.hpp"
#include "engine/worker/guard.hpp"
#include "engine/worker/spellings.hpp"
#include "engine/worker/statement.hpp"
#include "engine/worker/tallies.hpp"
#include "engine/worker/tuning.hpp"

namespace sleuth::engine::worker {
namespace {

using base::Json;

Json describe(const table::Table& table) {
  return {{"rows", table.row_count}, {"columns", encode_columns(table.columns)}};
}

Json encoded(Result result) {
  Json schema = Json::array();
  for (const Field& field : result.schema)
    schema.push_back({{"name", field.name}, {"type", table::type_name(field.type)}});
  Json rows = Json::array();
  for (Row& row : result.rows) {
    Json& cells = rows.emplace_back(Json::array());
    for (Cell& cell : row) cells.push_back(cell ? Json(std::move(*cell)) : Json());
  }
  return {{"schema", std::move(schema)}, {"rows", std::move(rows)}, {"total", result.total}};
}

Json answer(const Database& database, Catalog& catalog, const Message& request, const std::filesystem::path& spill) {
  const Json& body = request.body;
  const std::string op = body.at("op");
  if (op == "describe") return describe(catalog.expose(body.at("table"), Decimals::narrow));
  if (op == "tally")
    return {
        {"columns", tally_columns(database, catalog.expose(body.at("table"), Decimals::narrow), body.at("is_small"))}};
  if (op == "tree") return {{"tree", parsed(database, body.at("sql"))}};
  return with_statement(database, catalog, body.at("sql"), [&](const Statement& statement) -> Json {
    if (op == "parse") return {{"tree", statement.tree}};
    const std::size_t wanted = std::min(body.at("rows").get<std::size_t>(), 1'000'000'000UZ);
    if (op == "run") return encoded(first_rows(database, statement, wanted));
    return encoded(write_result(database, statement, wanted, {body.at("format"), request.file.get(), spill}));
  });
}

Json failure(const base::Error& error) {
  return {{"error", error.what()}, {"hint", error.hint}, {"fault", error.fault}};
}

// However sleuth ended, and even in mid-query, no process and no spilled data stay behind.
[[noreturn]] void exit_with_parent(const std::filesystem::path& spill) {
  pollfd socket{.fd = worker_socket, .events = POLLRDHUP};
  while (::poll(&socket, 1, -1) <= 0) {
  }
  std::error_code ignored;
  std::filesystem::remove_all(spill, ignored);
  std::_Exit(0);
}

void serve(const std::filesystem::path& spill) {
  const Database database;
  tune_plans(database);
  register_folds_to(database);
  Catalog catalog(database, spill);
  auto request = receive(worker_socket);
  for (; request && request->body.at("op") == "add_table"; request = receive(worker_socket))
    catalog.add(std::move(*request));

  if (request) confine(database, catalog.files(), spill);
  std::thread(exit_with_parent, spill).detach();
  for (; request; request = receive(worker_socket)) {
    try {
      send(worker_socket, answer(database, catalog, *request, spill));
    } catch (const base::Error& error) {
      send(worker_socket, failure(error));
    } catch (const std::bad_alloc&) {
      std::_Exit(1);
    }
  }
  exit_with_parent(spill);
}

}  // namespace
}  // namespace sleuth::engine::worker

int main(int argc, char** argv) {
  using namespace sleuth;
  if (argc != 2) return 2;
  try {
    engine::worker::serve(argv[1]);
  } catch (const std::exception& error) {
    engine::send(engine::worker_socket, engine::worker::failure(base::Error(base::Fault::stopped, error.what())));
  }
  return 1;
}
