// Each folder in cases/ is a file as people save it, and the reading that a careful analyst would give it.
#include <gtest/gtest.h>

#include <filesystem>
#include <format>
#include <map>
#include <string>
#include <vector>

#include "base/file.hpp"
#include "base/json.hpp"
#include "support/workdir.hpp"

namespace sleuth::test {
namespace {

using base::Json;

std::vector<std::string> case_names() {
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(source_path("tests/read/cases"))) {
    if (entry.is_directory()) names.push_back(entry.path().filename());
  }
  return names;
}

std::string kind_of(const std::string& type) {
  static const std::map<std::string, std::string> kinds = {
      {"VARCHAR", "text"},    {"BIGINT", "integer"}, {"DECIMAL", "number"},      {"DOUBLE", "number"},
      {"BOOLEAN", "boolean"}, {"DATE", "date"},      {"TIMESTAMP", "timestamp"}, {"TIME", "time"}};
  return kinds.at(type.substr(0, type.find('(')));
}

void expect_table(const Workdir& workdir, const std::string& path, const Json& table, const Json& wanted) {
  Json names = Json::array();
  Json kinds = Json::array();
  for (const Json& column : table["schema"]) {
    names.push_back(column["name"]);
    kinds.push_back(kind_of(column["type"]));
  }
  EXPECT_EQ(names, wanted["columns"]);
  EXPECT_EQ(kinds, wanted["types"]);
  EXPECT_EQ(table["row_count"], wanted["row_count"]);
  // A long file's case lists only its last rows.
  const std::string sql = std::format("SELECT * FROM {} OFFSET {}", table.value("name", "{file}"),
                                      wanted["row_count"].get<std::size_t>() - wanted["rows"].size());
  EXPECT_EQ(workdir.run({"query", path, sql}).json()["rows"], wanted["rows"]);
}

class Case : public testing::TestWithParam<std::string> {};

TEST_P(Case, IsReadAsItWasSaved) {
  const auto folder = source_path("tests/read/cases") / GetParam();
  const Json wanted = Json::parse(base::read_file(folder / "expect.json"));
  SCOPED_TRACE(wanted["why"].get<std::string>());
  const std::string path = folder / wanted["file"].get<std::string>();
  const Workdir workdir;
  const Json described = workdir.run({"describe", path}).json();
  const Json tables = described.value("tables", Json::array({described}));
  ASSERT_EQ(tables.size(), wanted["tables"].size());
  for (std::size_t i = 0; i < tables.size(); ++i) expect_table(workdir, path, tables[i], wanted["tables"][i]);
  EXPECT_TRUE(described.contains("notes") || !wanted.value("note_required", false));
}

INSTANTIATE_TEST_SUITE_P(Reading, Case, testing::ValuesIn(case_names()), [](const auto& info) { return info.param; });

}  // namespace
}  // namespace sleuth::test
