#include "cases.hpp"

#include <algorithm>
#include <map>

#include "base/file.hpp"
#include "base/text.hpp"
#include "support/workdir.hpp"

namespace sleuth::test {

std::vector<std::string> case_file_names() {
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(source_path("tests/plan/cases")))
    names.push_back(entry.path().stem());
  std::ranges::sort(names);
  return names;
}

CaseFile read_cases(const std::string& name) {
  const std::map<std::string, std::string Case::*> fields{
      {"=", &Case::reading}, {"!", &Case::decline}, {"?", &Case::sql}, {"~", &Case::said}, {"chart:", &Case::chart}};
  CaseFile file;
  for (const std::string& line : base::split(base::read_file(source_path("tests/plan/cases/" + name + ".txt")), '\n')) {
    if (line.empty() || line.starts_with('#')) continue;
    const std::string mark = line.substr(0, line.find(' '));
    const std::string rest = line.substr(mark.size() + 1);
    if (mark == "tables:") {
      for (const std::string& path : base::split(rest, ' ')) file.tables.push_back(source_path(path));
    } else if (mark == "notes:") {
      file.notes += rest + "\n";
    } else if (mark.starts_with('>')) {
      file.cases.push_back({.question = rest, .follows = mark == ">>"});
    } else {
      file.cases.back().*fields.at(mark) = rest;
    }
  }
  return file;
}

}  // namespace sleuth::test
