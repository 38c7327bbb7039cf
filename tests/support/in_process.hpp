// For tests that call the library instead of running the program.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "support/workdir.hpp"

namespace sleuth::test {

/// While it lives, this process has the folder and the variables that `workdir` would give the program, and no
/// others: so no test can come upon a real key.
class Inside {
 public:
  explicit Inside(const Workdir& workdir);
  Inside(const Inside&) = delete;
  Inside& operator=(const Inside&) = delete;
  ~Inside();

 private:
  std::filesystem::path old_folder_ = std::filesystem::current_path();
  std::vector<std::string> old_variables_ = base::current_environment();
};

/// The Error that `action` throws, as "cause | hint"; "no error" if there is none.
[[nodiscard]] std::string error_from(const std::function<void()>& action);

}  // namespace sleuth::test
