// Each peer's best ordinary call for each piece of work.
#pragma once

#include <filesystem>
#include <string>

#include "figures.hpp"
#include "measure.hpp"
#include "shapes.hpp"

namespace sleuth::speed {

struct Input {
  const Shape& shape;
  std::filesystem::path path;  // Its extension tells the format.
};

struct Contender {
  std::string name;
  Command command;
  Reader figures;  // None if it has no peer to agree with.
};

class Peers {
 public:
  /// `folder` holds the environment that peers.yml describes.
  explicit Peers(const std::filesystem::path& folder);

  /// `sql` reads the table `file`.
  [[nodiscard]] Contender duckdb_query(const Input& input, const std::string& sql, const Reader& figures) const;
  /// `query` makes a lazy frame from `frame`.
  [[nodiscard]] Contender polars_query(const Input& input, const std::string& query, const Reader& figures) const;
  [[nodiscard]] Contender duckdb_profile(const Input& input) const;
  [[nodiscard]] Contender duckdb_group_by(const Input& input) const;
  [[nodiscard]] Contender duckdb_describe(const Input& input) const;
  [[nodiscard]] Contender polars_profile(const Input& input) const;
  [[nodiscard]] Contender polars_group_by(const Input& input) const;
  [[nodiscard]] Contender qsv_read(const Input& workbook) const;
  [[nodiscard]] Contender calamine_read(const Input& workbook) const;

  /// Saves a CSV in the format of `path`.
  void convert(const Input& csv, const std::filesystem::path& path) const;

 private:
  [[nodiscard]] Command duckdb(const std::string& sql) const;
  [[nodiscard]] Command python(const std::string& code, const Input& input) const;

  std::filesystem::path folder_;
};

inline constexpr std::string_view group_by_sql = "SELECT region, sum(amount) AS amount FROM {} GROUP BY 1 ORDER BY 1";

}  // namespace sleuth::speed
