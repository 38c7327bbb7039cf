#include "trial.hpp"

#include <fcntl.h>

#include <chrono>

#include "base/file.hpp"
#include "base/process.hpp"

namespace sleuth::accuracy {

Trial ask(const std::string& program, const std::filesystem::path& folder, const Question& question,
          const std::vector<std::string>& extra) {
  std::vector<std::string> command{program};
  for (const std::string& file : question.files) command.push_back(folder / file);
  command.insert(command.end(), {question.text, "--json", "--limit", "1000"});
  command.insert(command.end(), extra.begin(), extra.end());

  const base::TempFolder scratch;
  const std::filesystem::path output = scratch.path() / "out";
  const base::Fd out(::open(output.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600));
  const auto start = std::chrono::steady_clock::now();
  base::Process({.command = command, .environment = base::current_environment(), .descriptors = {{1, out.get()}}})
      .wait();
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
  return {.printed = base::Json::parse(base::read_file(output), nullptr, false), .seconds = taken.count()};
}

}  // namespace sleuth::accuracy
