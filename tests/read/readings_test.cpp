// Each file in readings/ holds cases of this form:
//
//   == What the case shows --option value
//   the input; a line "@ NAME" starts one of several files of a folder
//   =>
//   each table's columns, rows and notes; or the error
//
// What a failing file really gives is written to the build folder, to compare or to copy.
#include <gtest/gtest.h>

#include <filesystem>
#include <format>
#include <fstream>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/text.hpp"
#include "contents.hpp"
#include "read/load.hpp"
#include "support/in_process.hpp"
#include "support/workdir.hpp"

namespace sleuth::test {
namespace {

std::vector<std::string> split_at(std::string_view text, std::string_view separator) {
  return base::split(base::replace_all(text, separator, "\x1E"), '\x1E');
}

read::Options options_in(const std::string& title) {
  read::Options options;
  for (const std::string& option : split_at(title, " --")) {
    const std::string value = option.substr(option.find(' ') + 1);
    if (option.starts_with("delimiter ")) options.delimiter = value;
    if (option.starts_with("header-row ")) options.header_row = std::stoul(value);
    if (option.starts_with("date-order ")) options.date_order = value;
    if (option.starts_with("decimal ")) options.decimal = value;
    if (option.starts_with("type ")) options.types.push_back(value);
    options.no_header |= option == "no-header";
    options.keep_totals |= option == "keep-totals";
    options.all_text |= option == "all-text";
    options.source_column |= option == "source-column";
  }
  return options;
}

std::string shown(const table::Table& table) {
  std::vector<std::string> columns;
  columns.reserve(table.columns.size());
  for (const table::Column& column : table.columns) {
    columns.emplace_back(base::trim(std::format("{} {} {}", column.name, table::type_name(column.type), column.unit)));
  }
  std::string text = std::format("{}: {}\n", table.name, base::join(columns, " | "));
  for (const auto& row : rows_of(table)) {
    for (const Value& value : row)
      text += base::printable(value.value_or("∅")) + (&value == &row.back() ? "\n" : " | ");
  }
  for (const table::Note& note : table.notes)
    text += std::format("{}: {}\n", note.assumed ? "assumed" : "note", note.text);
  return text + broken_promise(table);
}

std::string reading_of(const std::string& title, const std::string& input) {
  const Workdir workdir;
  const Inside inside(workdir);
  const auto files = split_at("\n" + input, "\n@ ");
  if (files.size() == 1) workdir.write("t", input);
  for (const std::string& file : std::span(files).subspan(1)) {
    workdir.write("t/" + file.substr(0, file.find('\n')), file.substr(file.find('\n') + 1));
  }
  try {
    std::string text;
    for (const table::Table& table : read::load({"t"}, options_in(title))) text += shown(table);
    return text;
  } catch (const base::Error& error) {
    return std::format("error: {}\nhint: {}\n", error.what(), error.hint);
  }
}

class Readings : public testing::TestWithParam<std::string> {};

TEST_P(Readings, AreAsWritten) {
  const std::string name = GetParam() + ".txt";
  const auto cases = split_at("\n" + base::read_file(source_path("tests/read/readings") / name), "\n== ");
  ASSERT_GT(cases.size(), 1U);
  std::string actual;
  for (const std::string& text : std::span(cases).subspan(1)) {
    const std::size_t input = text.find('\n') + 1;
    const std::size_t arrow = text.find("\n=>") + 1;
    const std::string title = text.substr(0, input - 1);
    const std::string reading = reading_of(title, text.substr(input, arrow - input));
    EXPECT_EQ(base::trim(reading), base::trim(text.substr(arrow + 2))) << title;
    actual += std::format("{}== {}=>\n{}", actual.empty() ? "" : "\n", text.substr(0, arrow), reading);
  }
  if (HasFailure()) std::ofstream(build_path(name)) << actual;
}

INSTANTIATE_TEST_SUITE_P(Reading, Readings,
                         testing::Values("dialects", "headers", "footers", "totals", "numbers", "dates", "json",
                                         "folders"),
                         [](const auto& info) { return info.param; });

}  // namespace
}  // namespace sleuth::test
