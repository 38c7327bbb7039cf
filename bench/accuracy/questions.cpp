#include "questions.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/file.hpp"
#include "base/text.hpp"

namespace sleuth::accuracy {
namespace {

// For each question, the first by name of the files that questions connect with its own.
std::vector<std::string> families(const std::vector<Question>& questions) {
  std::map<std::string, std::string> parents;
  const auto root = [&](std::string file) {
    while (parents.contains(file)) file = parents[file];
    return file;
  };
  for (const Question& question : questions) {
    for (const std::string& file : question.files) {
      const std::string one = root(file);
      const std::string other = root(question.files.front());
      if (one != other) parents[std::max(one, other)] = std::min(one, other);
    }
  }
  std::vector<std::string> found;
  found.reserve(questions.size());
  for (const Question& question : questions) found.push_back(root(question.files.at(0)));
  return found;
}

void split(std::vector<Question>& questions) {
  std::vector<std::string> units = families(questions);
  if (std::set(units.begin(), units.end()).size() == 1) {
    std::ranges::transform(questions, units.begin(), [](const Question& one) { return base::dump(one.answer); });
  }
  const std::set sorted(units.begin(), units.end());
  for (std::size_t i = 0; i < questions.size(); ++i) {
    const auto place = std::distance(sorted.begin(), sorted.find(units[i])) % 5;
    questions[i].part = place == 1 || place == 3 ? Part::held_out : Part::tune;
  }
}

}  // namespace

std::vector<Question> read_questions(const std::filesystem::path& folder) {
  std::vector<Question> questions;
  for (const std::string& line : base::split(base::read_file(folder / "questions.jsonl"), '\n')) {
    if (base::trim(line).empty()) continue;
    const base::Json entry = base::Json::parse(line);
    questions.push_back({.id = entry.at("id"),
                         .files = entry.at("files"),
                         .text = entry.at("question"),
                         .level = entry.at("level"),
                         .answer = entry.at("answer"),
                         .ordered = entry.value("ordered", false)});
  }
  split(questions);
  return questions;
}

}  // namespace sleuth::accuracy
