// Encodings, containers, limits, and files that are not what they should be.
#include <fcntl.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <format>
#include <string>
#include <tuple>

#include "archives.hpp"
#include "read/input/window.hpp"
#include "saving.hpp"

namespace sleuth::test {
namespace {

using namespace std::string_literals;
namespace fs = std::filesystem;

const std::string tools = "tool,count\nsaw,4\nawl,12\n";
const Rows tool_rows = {{"saw", "4"}, {"awl", "12"}};

testing::AssertionResult says(const std::string& message, std::string_view part) {
  return message.contains(part) ? testing::AssertionSuccess() : testing::AssertionFailure() << message;
}

std::string text_read_from(const std::string& bytes, const read::Options& options = {}) {
  return *rows_of(read_back("n,text\n1," + bytes + "\n", options)).at(0).at(1);
}

TEST(Encodings, AreToldFromTheText) {
  EXPECT_EQ(text_read_from("M\xFCller Stra\xDF"
                           "e \x80"
                           "5"),
            "Müller Straße €5");
  EXPECT_EQ(text_read_from("S\xE3o Jo\xE3o a\xE7\xE3o"), "São João ação");
  EXPECT_EQ(text_read_from("Gr\xF6\xDF"
                           "e"),
            "Größe");
  EXPECT_EQ(text_read_from("\xA3"
                           "5 m\xB2 20\xB0"
                           "C"),
            "£5 m² 20°C");
  EXPECT_EQ(text_read_from("Caf\x8E cr\x8Fme"), "Café crème");
  EXPECT_EQ(text_read_from("Wroc\xB3"
                           "aw i Bia\xB3ystok"),
            "Wrocław i Białystok");
  EXPECT_EQ(text_read_from("\xCC\xEE\xF1\xEA\xE2\xE0 \xE8 \xCD\xEE\xE2\xEE\xF1\xE8\xE1\xE8\xF0\xF1\xEA"),
            "Москва и Новосибирск");
  EXPECT_EQ(text_read_from("\x93\x8C\x8B\x9E\x82\xCC\x82\xA8\x93\x58\x82\xC5\x82\xB7"), "東京のお店です");
}

TEST(Encodings, CanBeNamed) {
  EXPECT_EQ(text_read_from("\xE1\xE2", {.encoding = "iso-8859-7"}), "αβ");
  EXPECT_TRUE(says(error_reading("a\nb\n\xE9x\n", {.encoding = "utf-8"}), "data, line 3: the text is not valid utf-8"));
  EXPECT_TRUE(says(error_reading(tools, {.encoding = "klingon"}), "there is no encoding"));
}

TEST(Encodings, MayBeMixedInAFileThatWasAppendedTo) {
  EXPECT_EQ(rows_of(read_back("n,text\n1,café\n2,th\xE9 vert\n")), (Rows{{"1", "café"}, {"2", "thé vert"}}));
}

TEST(Encodings, OfTwoBytesNeedNoMark) {
  EXPECT_EQ(
      rows_of(read_back(repeated(static_cast<int>(tools.size()), [](int i) { return std::string{'\0', tools[i]}; }))),
      tool_rows);
}

TEST(Containers, AreToldByContent) {
  for (const std::string& packed :
       {gzip(tools), zstd(tools.substr(0, 13)) + zstd(tools.substr(13)), zip({{"a/tools.csv", tools}})}) {
    EXPECT_EQ(rows_of(read_back(packed)), tool_rows);
  }
}

TEST(Containers, ThatAreCutOffOrDamagedNameThePlace) {
  EXPECT_TRUE(says(error_reading(gzip(tools).substr(0, 20)), "cut off after byte 20"));
  EXPECT_TRUE(says(error_reading(zstd(tools).substr(0, 20)), "cut off after byte 20"));
  EXPECT_TRUE(says(error_reading(workbook("").substr(0, 200)), "stops at byte 200"));
  EXPECT_TRUE(says(error_reading(base::replace_all(workbook("<row/>"), "<row/>", "<wor/>")),
                   "xl/sheet.xml: the compressed data is damaged"));
  EXPECT_TRUE(says(error_reading("PAR1\x15\x04 and so on"), "the Parquet file is cut off"));
}

TEST(OtherFormats, GetTheWayToSaveThem) {
  EXPECT_TRUE(says(error_reading("\xD0\xCF\x11\xE0\xA1\xB1"), "save it as .xlsx or CSV, with no password"));
  EXPECT_TRUE(says(error_reading(zip({{"mimetype", ""}, {"content.xml", ""}})), "(.ods)"));
  EXPECT_TRUE(says(error_reading("\x89PNG\r\n\x1A\n\0\0\0\rIHDR\0\0\0\1\0\0"s), "data is not text"));
  EXPECT_TRUE(says(error_reading(""), "data is empty"));
}

TEST(Limits, AreStated) {
  EXPECT_TRUE(says(error_reading("a" + std::string(20'000, ',')), "line 1: more than 16,384 columns"));
  EXPECT_TRUE(says(error_reading(repeated(20'000, [](int i) { return std::format("{{\"k{}\":1}}\n", i); })),
                   "more than 16,384 columns"));
  EXPECT_TRUE(says(error_reading("{\"a\":1}\n{\"a\":" + std::string(100, '[') + std::string(100, ']') + "}"),
                   "line 2: the JSON is nested more than 64 deep"));
  EXPECT_TRUE(says(error_reading(tools + std::string(33 << 20, 'x')), "line 4: a row is longer than 32 MiB"));
  const std::string frame = zstd(std::string(1 << 20, 'x'));
  EXPECT_TRUE(says(error_reading(repeated(300, [&](int) { return std::string_view(frame); })),
                   "unpacks to more than 200 times its size"));
}

TEST(Limits, LeaveRoomForALongCell) {
  const std::string essay = repeated(200'000, [](int) { return "one, two\n"; });
  EXPECT_TRUE(rows_of(read_back(tools + "\"" + essay + "\",1\nnail,2\n")).at(2).at(0) == essay);
}

TEST(AFileThatChanges, WhileItIsReadIsAnError) {
  const Workdir workdir;
  for (const auto [rows, new_size] : {std::pair{40'000, 0U}, {40'000, 1000U}, {200'000, 0U}, {200'000, 1000U}}) {
    const fs::path path = workdir.write(
        "data.csv", "id,text\n" + repeated(rows, [](int i) { return std::format("{},some words\n", i); }));
    const read::Watch watch{.progress = [&](auto...) { fs::resize_file(path, new_size); }};
    EXPECT_TRUE(
        says(error_from([&] { std::ignore = read::load({path}, {}, watch); }), "changed while it was being read"));
  }
}

TEST(AFileThatChanges, UnderAMappedViewIsAnErrorEvenIfItGrowsBack) {
  const Workdir workdir;
  const fs::path path = workdir.write("data.csv", std::string(2 << 20, 'x'));
  const read::Bytes bytes(base::Fd(::open(path.c_str(), O_RDONLY | O_CLOEXEC)), "data.csv");
  read::Window window(bytes);
  const std::string_view view = window.view(0, 1 << 20);
  fs::resize_file(path, 0);
  EXPECT_EQ(view.back(), '\0');
  fs::resize_file(path, 3 << 20);
  EXPECT_TRUE(says(error_from([&] { bytes.check_unchanged(); }), "changed while it was being read"));
}

TEST(Loading, StopsWhenAsked) {
  const Workdir workdir;
  const std::stop_source stop;
  const read::Watch watch{.stop = stop.get_token(), .progress = [&](auto...) { stop.request_stop(); }};
  try {
    std::ignore = read::load({workdir.write("tools.csv", tools)}, {}, watch);
    FAIL();
  } catch (const base::Error& error) {
    EXPECT_EQ(error.fault, base::Fault::cancelled);
  }
}

TEST(Confinement, HidesWhetherARefusedFileExists) {
  const Workdir workdir;
  const Inside inside(workdir);
  workdir.write("open/tools.csv", tools);
  workdir.write("shut/secret.csv", tools);
  fs::create_symlink("../shut/secret.csv", "open/link.csv");
  const read::Watch watch{.may_read = [](const fs::path& path) { return path.parent_path().filename() == "open"; }};
  const auto refusal = [&](const std::string& input) {
    return base::replace_all(error_from([&] { std::ignore = read::load({input}, {}, watch); }), input, "X");
  };
  for (const std::string input :
       {"shut/secret.csv", "shut/secret.cs", "shut", "shut/*.csv", "open/link.csv", "/dev/null"}) {
    EXPECT_EQ(refusal(input), refusal("nowhere.csv")) << input;
  }
  EXPECT_EQ(read::load({"open"}, {}, watch).at(0).row_count, 2U);
  EXPECT_EQ(read::expand("**/*.csv", watch), std::vector{fs::canonical("open/tools.csv")});
}

TEST(Confinement, HoldsForAFileThatIsSwappedAfterItWasListed) {
  const Workdir workdir;
  const fs::path allowed = workdir.write("tools.csv", tools);
  const fs::path secret = workdir.write("secret.csv", tools);
  const read::Watch watch{.may_read = [&](const fs::path& path) {
    if (fs::remove(allowed)) fs::create_symlink(secret, allowed);
    return path == allowed;
  }};
  EXPECT_TRUE(says(error_from([&] { std::ignore = read::load({allowed}, {}, watch); }), "folders that may be read"));
}

TEST(StandardInput, MayHoldAnyFormat) {
  const Workdir workdir;
  workdir.write("tools.csv", tools);
  ASSERT_EQ(workdir.run({"query", "tools.csv", "FROM {file}", "--export", "tools.parquet"}).status, 0);
  for (const std::string& content :
       {tools, gzip(tools), R"([{"count": 4}, {"count": 12}])"s, workdir.read("tools.parquet")}) {
    EXPECT_EQ(workdir.run({"query", "-", "SELECT sum(count) FROM stdin"}, content).json()["rows"][0][0], 16);
  }
}

TEST(AMisspeltPath, GetsTheNearestName) {
  const Workdir workdir;
  workdir.write("tools.csv", tools);
  const Inside inside(workdir);
  EXPECT_TRUE(says(error_from([] { std::ignore = read::load({"tols.csv"}); }), "did you mean tools.csv?"));
}

}  // namespace
}  // namespace sleuth::test
