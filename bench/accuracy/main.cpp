// Scores the real program on folders of questions with known answers.
#include <CLI/CLI.hpp>
#include <algorithm>
#include <cstdio>
#include <map>
#include <print>
#include <span>

#include "questions.hpp"
#include "report.hpp"
#include "score.hpp"
#include "trial.hpp"

namespace sleuth::accuracy {
namespace {

struct Options {
  std::vector<std::filesystem::path> folders;
  std::string program = SLEUTH_PROGRAM;
  std::vector<std::string> levels;
  std::string part = "all";
  std::size_t every = 1;
  std::size_t offset = 0;
  std::vector<std::string> listed;
  std::vector<std::string> extra;
};

std::vector<Question> selected(const std::filesystem::path& folder, const Options& options) {
  std::vector<Question> kept;
  std::size_t seen = 0;
  for (Question& question : read_questions(folder)) {
    if (!options.levels.empty() && !std::ranges::contains(options.levels, question.level)) continue;
    if (options.part != "all" && (options.part == "tune") != (question.part == Part::tune)) continue;
    if (seen++ % options.every == options.offset) kept.push_back(std::move(question));
  }
  return kept;
}

void run(const Options& options) {
  std::map<std::string, std::map<std::string, Tally>> tallies;
  for (const std::filesystem::path& folder : options.folders) {
    auto& levels = tallies[std::filesystem::canonical(folder).filename()];
    for (const Question& question : selected(folder, options)) {
      const Trial trial = ask(options.program, folder, question, options.extra);
      const Verdict verdict = score(question, trial.printed);
      levels[question.level].add(verdict, trial);
      levels["(all)"].add(verdict, trial);
      const std::string kind = verdict == Verdict::wrong ? "wrong" : "declined";
      if (verdict != Verdict::right && std::ranges::contains(options.listed, kind))
        print_trial(question, verdict, trial);
      std::fflush(stdout);
    }
  }
  print_totals_header();
  for (const auto& [set, levels] : tallies) {
    for (const auto& [level, tally] : levels) print_totals(set, level, tally);
  }
}

int run_command(std::span<char*> words) {
  Options options;
  const auto divider = std::ranges::find(words, std::string_view("--"));
  if (divider != words.end()) options.extra.assign(divider + 1, words.end());

  CLI::App app("Scores sleuth on questions with known answers. Arguments after -- go to sleuth: -- --model builtin");
  app.add_option("FOLDER", options.folders, "Holds tables and questions.jsonl")->required();
  app.add_option("--sleuth", options.program, "The program to score");
  app.add_option("--level", options.levels, "Only these levels")->delimiter(',')->allow_extra_args(false);
  app.add_option("--part", options.part, "One side of the fixed split by table")
      ->check(CLI::IsMember({"all", "tune", "held-out"}));
  app.add_option("--every", options.every, "Only every Nth question")->check(CLI::PositiveNumber);
  app.add_option("--offset", options.offset, "The first of those, from 0");
  app.add_option("--list", options.listed, "Print these questions")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->check(CLI::IsMember({"wrong", "declined"}));
  CLI11_PARSE(app, static_cast<int>(divider - words.begin()), words.data());
  run(options);
  return 0;
}

}  // namespace
}  // namespace sleuth::accuracy

int main(int count, char** words) {
  try {
    return sleuth::accuracy::run_command({words, static_cast<std::size_t>(count)});
  } catch (const std::exception& error) {
    std::println(stderr, "sleuth-accuracy: {}", error.what());
    return 1;
  }
}
