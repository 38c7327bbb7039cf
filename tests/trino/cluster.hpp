// The cluster that cluster.sh started, as its administrator sees it.
#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "base/json.hpp"
#include "support/workdir.hpp"

namespace sleuth::test {

/// A variable that cluster.sh sets: "PORT", "TLS_PORT" or "FOLDER".
[[nodiscard]] std::string cluster_setting(const std::string& name);
/// "trino://ada@127.0.0.1:PORT/" and `rest`.
[[nodiscard]] std::string at(const std::string& rest);

/// The rows of any statement, run with none of sleuth's guards.
base::Json administer(const std::string& sql);

/// Waits up to a minute for the rows of `sql`, as JSON, to hold `text`.
[[nodiscard]] bool comes_to_show(const std::string& sql, const std::string& text);

/// Writes each table as Parquet and declares it in lake.`schema`. Returns the files. `queries` gives the tables by
/// name, over `inputs`; if it is empty they are those of `inputs`.
Words publish(const std::string& schema, const Words& inputs, std::map<std::string, std::string> queries = {});

/// lake.shop, published once: sales.parquet and customers.parquet.
const Words& shop();
/// lake.long, published once: events.parquet and accounts.parquet, whose first 20,000 rows mislead.
const Words& long_tables();

/// For tests that need both schemas.
class Published : public testing::Test {
 protected:
  Published() {
    static_cast<void>(shop());
    static_cast<void>(long_tables());
  }

  Workdir dir;
  std::string sales = at("lake/shop/sales");
};

/// Expects equal values, but for the last digits of floating-point numbers.
void expect_alike(const base::Json& trino, const base::Json& embedded);

}  // namespace sleuth::test
