#include <gmock/gmock.h>

#include <csignal>
#include <format>

#include "base/text.hpp"
#include "cluster.hpp"
#include "engine/trino.hpp"

namespace sleuth::test {
namespace {

using base::Json;
using testing::HasSubstr;

class Guard : public Published {
 protected:
  /// Hours of work, which `mark` finds in the server's list of queries.
  static std::string endless(const std::string& mark) {
    return std::format(
        "SELECT max(a.quantity * b.quantity + c.quantity * d.quantity) AS {} "
        "FROM sales a, sales b, sales c, sales d",
        mark);
  }

  static bool reaches(const std::string& mark, const std::string& state) {
    const std::string sql = std::format(
        "SELECT coalesce(error_code, state) FROM system.runtime.queries WHERE query LIKE 'SELECT max%{}%'", mark);
    return comes_to_show(sql, state);
  }
};

TEST_F(Guard, RefusesAllButOneQueryOverTheGivenTables) {
  engine::Trino trino(engine::trino::parse_address(sales), std::chrono::seconds(60));
  trino.attach({{.name = "sales", .columns = {{.name = "category"}, {.name = "quantity"}, {.name = "customer_id"}}}});
  const Json before = administer("SELECT count(*) FROM lake.shop.sales");
  for (const std::string& sql : base::split(base::read_file(source_path("tests/trino/refused.txt")), '\n')) {
    if (sql.empty() || sql.starts_with('#')) continue;
    try {
      trino.run(sql, {});
      ADD_FAILURE() << sql;
    } catch (const base::Error& error) {
      EXPECT_EQ(error.fault, base::Fault::bad_query) << sql << ": " << error.what();
    }
  }
  EXPECT_EQ(trino.run("SELECT count(*) FROM lake.shop.sales", {}).rows[0][0], before[0][0].dump());
  // Were the judge to let a write through, the transaction would not.
  EXPECT_THAT([&] { static_cast<void>(trino.inspect("INSERT INTO sales SELECT * FROM sales", {})); },
              testing::ThrowsMessage<base::Error>(HasSubstr("read-only transaction")));
  EXPECT_EQ(administer("SELECT count(*) FROM lake.shop.sales"), before);
  EXPECT_TRUE(comes_to_show("SELECT count(*) FROM system.runtime.transactions WHERE read_only", "[[0]]"));
}

TEST_F(Guard, AViewGivesNoWayToTheTableBehindIt) {
  administer("CREATE SCHEMA IF NOT EXISTS lake.views");
  administer("CREATE OR REPLACE VIEW lake.views.kinds AS SELECT category FROM lake.shop.sales");
  EXPECT_EQ(dir.run({"query", at("lake/views"), "SELECT DISTINCT category FROM kinds"}).status, 0);
  EXPECT_THAT(dir.run({"query", at("lake/views"), "SELECT revenue FROM kinds, shop.sales"}).out, HasSubstr("refused"));
}

TEST_F(Guard, CtrlCCancelsTheQueryOnTheServer) {
  const auto running = dir.start({"query", sales, endless("interrupted"), "--timeout", "120"});
  ASSERT_TRUE(reaches("interrupted", "RUNNING"));
  running->process().signal(SIGINT);
  EXPECT_EQ(running->finish().status, 130);
  EXPECT_TRUE(reaches("interrupted", "USER_CANCELED"));
}

TEST_F(Guard, TheServerEndsAQueryAtItsTimeLimitEvenIfSleuthIsGone) {
  const auto running = dir.start({"query", sales, endless("abandoned"), "--timeout", "15"});
  ASSERT_TRUE(reaches("abandoned", "RUNNING"));
  running->process().signal(SIGKILL);
  EXPECT_TRUE(reaches("abandoned", "EXCEEDED_TIME_LIMIT"));
}

TEST_F(Guard, APasswordWorksOverTls) {
  const std::string address = std::format("trino://ada@127.0.0.1:{}/lake/shop/customers", cluster_setting("TLS_PORT"));
  dir.environment["SSL_CERT_FILE"] = cluster_setting("FOLDER") + "/trino.crt";
  dir.environment["TRINO_PASSWORD"] = "open sesame";
  EXPECT_EQ(dir.run({"count", address}).json()["count"], 60);
  dir.environment["TRINO_PASSWORD"] = "open barley";
  EXPECT_THAT(dir.run({"count", address}).out, HasSubstr("HTTP 401"));
}

}  // namespace
}  // namespace sleuth::test
