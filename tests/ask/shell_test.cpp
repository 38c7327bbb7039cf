#include <csignal>

#include "base/text.hpp"
#include "desk.hpp"
#include "support/model_server.hpp"
#include "support/processes.hpp"
#include "support/terminal.hpp"

namespace sleuth::test {
namespace {

TEST(Shell, RunsSqlAndDotCommandsAndOutlivesMistakes) {
  const Desk desk;
  const Outcome outcome =
      desk.run({"shell", "orders.csv"},
               ".chart\n.shcema\nselect nothing from orders\nDROP TABLE orders;\n.schema\n"
               "select country, count(*) n from orders group by 1 order by 1\n.chart\n.export out.csv\n.save kept\n"
               "total freight\n.sql\n.help\n.quit\ntotal order id\n");
  EXPECT_EQ(outcome.status, 0);
  for (const std::string text : {"no answer yet", ".schema", "nothing"}) EXPECT_THAT(outcome.err, HasSubstr(text));
  for (const std::string text : {"DECIMAL(18,2)", "N by country", "$2,300.50", "sum(freight)", ".export PATH"})
    EXPECT_THAT(outcome.out, HasSubstr(text));
  EXPECT_EQ(desk.read("out.csv"), "country,n\nAustralia,1\nFrance,2\nGermany,2\nIraq,1\n");
  EXPECT_EQ(desk.run({"rerun", "kept"}).status, 0);
}

TEST(Shell, FollowUpsSeeEarlierQuestionsAndSql) {
  const ModelServer server({{.text = base::dump(answer_with("SELECT max(freight) FROM orders"))}});
  Desk desk;
  server.serve_as_anthropic(desk);
  desk.run({"shell", "orders.csv"}, "the dearest order?\nSELECT city FROM orders\nand in March?\n");
  for (const std::string text : {"the dearest order?", "SELECT max(freight) FROM orders", "SELECT city FROM orders"}) {
    EXPECT_THAT(server.requests().at(1).body, HasSubstr(text));
  }
}

TEST(Shell, ThePlannerFollowsUpToo) {
  EXPECT_THAT(Desk().run({"shell", "orders.csv"}, "total freight\nand for Germany?\n").out, HasSubstr("$500.00"));
}

TEST(Shell, CompletesNamesAbandonsALineAndRemembersHistory) {
  const Desk desk;
  {
    Terminal terminal(desk, {"shell", "orders.csv"});
    terminal.on("sleuth> ", "nonsense\x03");
    terminal.on("sleuth> ", "total frei\t\n");
    terminal.on("$2,300.50");
    terminal.on("sleuth> ", "\x04");
    EXPECT_EQ(terminal.process->wait(), 0);
  }
  Terminal terminal(desk, {"shell", "orders.csv"});
  terminal.on("sleuth> ", "\x10\n");
  terminal.on("$2,300.50");
}

TEST(Shell, AnInterruptStopsOneQuestion) {
  const ModelServer server({{.end = Turn::End::hang}});
  Desk desk;
  server.serve_as_anthropic(desk);
  Terminal terminal(desk, {"shell", "orders.csv"});
  terminal.on("sleuth> ", "why?\n");
  ASSERT_TRUE(server.wait_until_hanging());
  terminal.process->signal(SIGINT);
  terminal.on("sleuth> ", "SELECT max(city) FROM orders\n");
  terminal.on("Sydney");
}

TEST(Shell, OffersTheLocalModelOnceAndLosesNoQuestionToIt) {
  Desk desk;
  desk.environment["SLEUTH_LOCAL_MODEL"] = "127.0.0.1:1/test/model:tiny";
  Terminal terminal(desk, {"shell", "orders.csv"});
  terminal.on("sleuth> ", "why is freight so gloomy?\n");
  terminal.on("[y/N] ", "total freight\n");
  terminal.on("$2,300.50");
  terminal.on("sleuth> ", "why is freight so merry?\n");
  terminal.on("sleuth model pull");
  terminal.on("sleuth> ", ".exit\n");
  EXPECT_EQ(terminal.process->wait(), 0);
}

TEST(Shell, ShowsATableThatIsWiderThanTheTerminalInParts) {
  const Desk desk;
  Terminal terminal(desk, {"shell", "orders.csv"});
  std::string sql = "SELECT city";
  for (const char name : std::string("abcdefgh")) sql += std::string(", freight AS freight_under_name_") + name;
  terminal.on("sleuth> ", sql + " FROM orders\n");
  terminal.on("──");
  terminal.on("Sydney");
  terminal.on("freight_under_name_h");
  terminal.on("Sydney");
}

TEST(Question, MayComeFirstOrLackItsQuotes) {
  EXPECT_THAT(Desk().run({"total freight", "orders.csv"}).out, HasSubstr("$2,300.50"));
  EXPECT_THAT(Desk().run({"orders.csv", "the", "total", "freight?"}).out, HasSubstr("$2,300.50"));
  EXPECT_THAT(Desk().run({"orders.csv", "custmers", "total freight"}).err, HasSubstr("cannot read custmers"));
}

TEST(Decline, OffersATerminalTheLocalModelAndTakesNoForAnAnswer) {
  Desk desk;
  desk.environment["SLEUTH_LOCAL_MODEL"] = "127.0.0.1:1/test/model:tiny";
  Terminal terminal(desk, {"orders.csv", "why is freight so gloomy?"});
  terminal.on("Download 127.0.0.1:1/test/model:tiny");
  terminal.on("[y/N] ", "n\n");
  EXPECT_EQ(terminal.process->wait(), 1);
}

TEST(Decline, IsFollowedByTheDownloadAndTheAnswerIfTheOfferIsAccepted) {
  Desk desk;
  const ModelServer server({{.raw = Served{.pieces = {R"({"digest": "sha256:00", "total": 7, "completed": 7})"
                                                      "\n",
                                                      R"({"status": "success"})"}}},
                            {.text = R"({"sql": "MISSING: moods"})"}});
  server.serve_as_local(desk);
  const auto manifest =
      std::filesystem::path(desk.environment["HOME"]) / ".ollama/models/manifests/registry.ollama.ai/library/scripted";
  std::filesystem::rename(manifest, desk.path() / "manifest");
  Terminal terminal(desk, {"orders.csv", "why is freight so gloomy?"});
  terminal.on("[y/N] ");
  EXPECT_THAT(server.requests(), IsEmpty());
  // The scripted server stores nothing, so this stands for what its pull would.
  std::filesystem::rename(desk.path() / "manifest", manifest);
  terminal.on("", "y\n");
  terminal.on("nothing on moods");
  EXPECT_EQ(terminal.process->wait(), 0);
  EXPECT_EQ(server.requests().at(0).path, "/api/pull");
  EXPECT_EQ(server.requests().at(1).path, "/api/chat");
}

}  // namespace
}  // namespace sleuth::test
