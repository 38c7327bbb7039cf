// Times sleuth against its peers on seeded inputs. docs/benchmarks.md has the method.
#include <CLI/CLI.hpp>
#include <print>

#include "programme.hpp"

namespace sleuth::speed {
namespace {

int run_command(int count, char** words) {
  Options options;
  CLI::App app("Times sleuth against polars, DuckDB, qsv and calamine");
  app.add_option("PEERS", options.peers, "The environment that peers.yml describes")->required();
  app.add_option("FOLDER", options.folder, "Where the inputs are kept")->required();
  app.add_option("--sleuth", options.program, "The program to time");
  app.add_option("--sizes", options.sizes, "Only these")->delimiter(',')->check(CLI::IsMember(options.sizes));
  app.add_option("--shapes", options.shapes, "Only these")->delimiter(',');
  app.add_option("--work", options.work, "Only work whose name holds this");
  app.add_option("--seed", options.seed, "Of the inputs");
  app.add_option("--rounds", options.rounds, "Runs of each program")->check(CLI::PositiveNumber);
  CLI11_PARSE(app, count, words);
  run_all(options);
  return 0;
}

}  // namespace
}  // namespace sleuth::speed

int main(int count, char** words) {
  try {
    return sleuth::speed::run_command(count, words);
  } catch (const std::exception& error) {
    std::println(stderr, "sleuth-speed: {}", error.what());
    return 1;
  }
}
