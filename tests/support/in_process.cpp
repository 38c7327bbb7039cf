#include "support/in_process.hpp"

#include <cstdlib>

namespace sleuth::test {
namespace {

void replace_environment(const std::vector<std::string>& variables) {
  ::clearenv();
  for (const std::string& variable : variables) {
    const std::size_t equals = variable.find('=');
    ::setenv(variable.substr(0, equals).c_str(), variable.substr(equals + 1).c_str(), 1);
  }
}

}  // namespace

Inside::Inside(const Workdir& workdir) {
  replace_environment(workdir.launch({}).environment);
  std::filesystem::current_path(workdir.path());
}

Inside::~Inside() {
  replace_environment(old_variables_);
  std::error_code gone;
  std::filesystem::current_path(old_folder_, gone);
}

std::string error_from(const std::function<void()>& action) try {
  action();
  return "no error";
} catch (const base::Error& error) {
  return std::string(error.what()) + " | " + error.hint;
}

}  // namespace sleuth::test
