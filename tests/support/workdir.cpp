#include "support/workdir.hpp"

#include <fcntl.h>

#include <fstream>

#include "base/error.hpp"

namespace sleuth::test {

namespace fs = std::filesystem;

fs::path source_path(std::string_view relative) { return fs::path(SLEUTH_SOURCE) / relative; }

fs::path build_path(std::string_view relative) { return fs::path(SLEUTH_BUILD) / relative; }

base::Json Outcome::json() const {
  auto parsed = base::Json::parse(out, nullptr, false);
  if (parsed.is_discarded()) throw base::Error("not JSON: " + out + "\nstderr: " + err);
  return parsed;
}

Running::Running(base::Launch launch, std::string_view input) {
  std::ofstream(streams_.path() / "0", std::ios::binary) << input;
  std::vector<base::Fd> files;
  for (const int stream : {0, 1, 2}) {
    files.emplace_back(::open((streams_.path() / std::to_string(stream)).c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600));
    launch.descriptors.try_emplace(stream, files.back().get());
  }
  process_ = std::make_unique<base::Process>(launch);
}

Outcome Running::so_far() const {
  return {.out = base::read_file(streams_.path() / "1"), .err = base::read_file(streams_.path() / "2")};
}

Outcome Running::finish() {
  const int status = process_->wait();
  Outcome outcome = so_far();
  outcome.status = status;
  return outcome;
}

Workdir::Workdir() : work_(root_.path() / "work") {
  for (const char* folder : {"work", "home", "tmp"}) fs::create_directory(root_.path() / folder);
  environment = {{"HOME", root_.path() / "home"}, {"TMPDIR", root_.path() / "tmp"}, {"PATH", "/usr/bin:/bin"}};
}

fs::path Workdir::write(const std::string& name, std::string_view content) const {
  fs::path file = work_ / name;
  fs::create_directories(file.parent_path());
  std::ofstream(file, std::ios::binary) << content;
  return file;
}

std::string Workdir::read(const std::string& name) const { return base::read_file(work_ / name); }

base::Launch Workdir::launch(const Words& arguments) const {
  base::Launch launch{.command = {program}, .folder = work_};
  launch.command.append_range(arguments);
  for (const auto& [name, value] : environment) launch.environment.push_back(name + "=" + value);
  return launch;
}

std::unique_ptr<Running> Workdir::start(const Words& arguments, std::string_view input) const {
  return std::make_unique<Running>(launch(arguments), input);
}

Outcome Workdir::run(const Words& arguments, std::string_view input) const { return start(arguments, input)->finish(); }

}  // namespace sleuth::test
