// The files in cases/. Each line starts with a mark:
//
//   tables: PATH...   what the file's questions are about, from the root of the checkout
//   notes: LINE       a line of --notes
//   > QUESTION        or ">> QUESTION", which follows the one before
//   = READING         the answer's reading
//   ! WORDS           or a part of the reason for its decline
//   ? SQL             a query whose columns the answer must have, in any order of rows
//   ~ WORDS           a part of its sentence or assumptions
//   chart: KIND X [SERIES]
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace sleuth::test {

struct Case {
  std::string question;
  bool follows = false;
  std::string reading;
  std::string decline;
  std::string sql;
  std::string said;
  std::string chart;
};

struct CaseFile {
  std::vector<std::filesystem::path> tables;
  std::string notes;
  std::vector<Case> cases;
};

[[nodiscard]] std::vector<std::string> case_file_names();
[[nodiscard]] CaseFile read_cases(const std::string& name);

}  // namespace sleuth::test
