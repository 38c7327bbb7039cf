#include "programme.hpp"

#include <algorithm>
#include <cstdlib>
#include <format>

#include "base/file.hpp"
#include "base/names.hpp"
#include "errands.hpp"
#include "race.hpp"

namespace sleuth::speed {
namespace {

namespace fs = std::filesystem;

struct Size {
  std::string name;
  std::string label;
  Extent extent;
  std::size_t rounds = 0;
};

fs::path in_page_cache(const fs::path& path) {
  run({"wc", "--lines", path});
  return path;
}

class Bench {
 public:
  explicit Bench(const Options& options) : options_(options), peers_(options.peers) {}

  void time(const Shape& shape, const Size& size) {
    rounds_ = options_.rounds.value_or(size.rounds);
    const Input csv = generated(shape, size);
    const std::string label = std::format("{}, {}", shape.name, size.label);
    if (size.name == "small") return time_small(csv, label);
    time_large(csv, label);
    if (shape.name == "orders" && size.name == "large") time_other_formats(csv);
    if (base::is_one_of(shape.name, {"orders", "wide", "quoted", "timestamps"}) && size.name == "large")
      time_features(csv, label);
    if (shape.name == "orders") time_spills(csv, label);
    if (size.name == "huge") fs::remove(csv.path);  // All of them together would fill many a disk.
  }

 private:
  [[nodiscard]] Input generated(const Shape& shape, const Size& size) const {
    const fs::path path = options_.folder / std::format("{}_{}_{}.csv", shape.name, size.name, options_.seed);
    if (!fs::exists(path)) write_csv(shape, size.extent, options_.seed, path);
    return {shape, in_page_cache(path)};
  }

  [[nodiscard]] Input converted(const Input& csv, const char* extension) const {
    const fs::path path = fs::path(csv.path).replace_extension(extension);
    if (!fs::exists(path)) peers_.convert(csv, path);
    return {csv.shape, in_page_cache(path)};
  }

  [[nodiscard]] Contender profile(const Input& input) const {
    return {"sleuth", {options_.program, "profile", input.path}, figures_of_profile};
  }

  [[nodiscard]] Contender group_by(const Input& input) const {
    return {"sleuth",
            {options_.program, "aggregate", input.path, "--group-by", "region", "--metrics", "amount:sum"},
            figures_of_rows};
  }

  [[nodiscard]] Contender question(const Input& input, const std::string& option, const std::string& value) const {
    return {
        "sleuth", {options_.program, input.path, "total amount by region", "--json", option, value}, figures_of_rows};
  }

  /// A model that takes no time, which leaves sleuth's own share.
  [[nodiscard]] Contender replayed_question(const Input& input) const {
    const fs::path path = options_.folder / "replies.json";
    const base::Json reply = {{"sql", std::format(group_by_sql, input.path.stem().string())}};
    base::AtomicFile file(path);
    file.write(base::dump(
        base::Json::array({{{"question", "total amount by region"}, {"replies", base::Json::array({reply})}}})));
    file.commit();
    return question(input, "--fixtures", path);
  }

  void time_small(const Input& csv, const std::string& label) const {
    const Contender describe{"sleuth", {options_.program, "describe", csv.path}, figures_of_names};
    const Contender duckdb = peers_.duckdb_group_by(csv);
    race({"describe", label, 4, Cache::cold, {describe, peers_.duckdb_describe(csv)}});
    race({"group-by", label, 1.5, Cache::cold, {group_by(csv), duckdb}});
    race({"question, planner", label, 1, Cache::cold, {question(csv, "--model", "builtin"), duckdb}});
    race({"question, replayed model", label, 1, Cache::cold, {replayed_question(csv), duckdb}});
  }

  void time_large(const Input& csv, const std::string& label) const {
    const Contender polars = peers_.polars_group_by(csv);
    const Contender duckdb = peers_.duckdb_group_by(csv);
    const std::vector<Contender> groupers{group_by(csv), polars, duckdb};
    race({"first look", label, 2, Cache::cold, {profile(csv), peers_.polars_profile(csv), peers_.duckdb_profile(csv)}});
    race({"first group-by", label, 1, Cache::cold, groupers});
    const Command on_another_column{options_.program, "count", csv.path, "--where", "id > 0"};
    race({"second call, at once", label, 5, Cache::cold, groupers, on_another_column});
    race({"second call, after a pause", label, 5, Cache::settled, groupers, on_another_column});
    const Command look = profile(csv).command;
    race({"later group-by", label, 5, Cache::warm, groupers, look});
    race({"later question", label, 5, Cache::warm, {question(csv, "--model", "builtin"), polars, duckdb}, look});
  }

  void time_other_formats(const Input& csv) const {
    const Input lines = converted(generated(csv.shape, {"lines", "", {.rows = 2'350'000}}), ".jsonl");
    race({"first look",
          "JSON lines, 400 MB",
          2,
          Cache::cold,
          {profile(lines), peers_.polars_profile(lines), peers_.duckdb_profile(lines)}});
    const Input book = converted(generated(csv.shape, {"book", "", {.rows = 200'000}}), ".xlsx");
    race({"first look",
          "workbook, 200,000 rows",
          2,
          Cache::cold,
          {profile(book), peers_.qsv_read(book), peers_.calamine_read(book)}});
    const Input parquet = converted(csv, ".parquet");
    const std::string label = "orders, 400 MB, as Parquet";
    race({"first look", label, 0.9, Cache::cold, {profile(parquet), peers_.duckdb_profile(parquet)}});
    race({"later question",
          label,
          0.9,
          Cache::warm,
          {question(parquet, "--model", "builtin"), peers_.duckdb_group_by(parquet)},
          profile(parquet).command});
    race({"group-by", label, 0.9, Cache::cold, {group_by(parquet), peers_.duckdb_group_by(parquet)}});
  }

  void time_alone(const std::string& work, const Input& csv, const std::string& label, Command arguments,
                  const fs::path& removed = {}) const {
    arguments.insert(arguments.begin(), options_.program);
    race({work, label, 0, Cache::warm, {{"sleuth", arguments}}, profile(csv).command, removed});
  }

  void time_spills(const Input& csv, const std::string& label) const {
    const fs::path sorted = options_.folder / "sorted.parquet";
    time_alone("later sort, exported", csv, label,
               {"query", csv.path, "SELECT id, customer, amount FROM {file} ORDER BY amount", "--export", sorted,
                "--timeout", "3600"},
               sorted);
    time_alone("later group-by on a key", csv, label,
               {"query", csv.path, "SELECT max(total) FROM (SELECT sum(amount) AS total FROM {file} GROUP BY id)",
                "--timeout", "3600"});
    fs::remove(sorted);
  }

  void time_features(const Input& csv, const std::string& label) const {
    const base::TempFolder exports;
    for (const Errand& errand : errands_for(csv.shape, exports.path())) {
      Command command{options_.program};
      command.append_range(errand.sleuth);
      std::ranges::replace(command, "", csv.path.string());
      race({"later " + errand.work,
            label,
            5,
            Cache::warm,
            {{"sleuth", command, errand.figures},
             peers_.polars_query(csv, errand.polars, errand.figures),
             peers_.duckdb_query(csv, errand.sql, errand.figures)},
            profile(csv).command,
            errand.removed});
    }
    time_alone("later profile", csv, label, {"profile", csv.path});
    time_alone("later card and value matching", csv, label,
               {csv.path, "how much came from Smith?", "--dry-run", "--model", "claude-haiku-5-5"});
  }

  void race(const Race& race) const {
    if (race.work.contains(options_.work)) print_line(race, hold(race, rounds_));
  }

  const Options& options_;
  Peers peers_;
  std::size_t rounds_ = 0;
};

}  // namespace

void run_all(const Options& options) {
  const std::vector<Size> sizes{{"small", "5,000 rows", {.rows = 5000}, 21},
                                {"large", "400 MB", {.bytes = 400'000'000}, 3},
                                {"huge", "4 GB", {.bytes = 4'000'000'000}, 3}};
  fs::create_directories(options.folder);
  ::setenv("SLEUTH_CACHE", (options.folder / "cache").c_str(), 1);
  Bench bench(options);
  print_heading();
  for (const Size& size : sizes) {
    for (const Shape& shape : shapes()) {
      const bool is_chosen = options.shapes.empty() || std::ranges::contains(options.shapes, shape.name);
      if (is_chosen && std::ranges::contains(options.sizes, size.name)) bench.time(shape, size);
    }
  }
  run({options.program, "cache", "clear"});
}

}  // namespace sleuth::speed
