#pragma once

#include <sys/types.h>

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace sleuth::base {

struct Launch {
  std::vector<std::string> command;      // The first word is a path, or a name on this process's PATH.
  std::vector<std::string> environment;  // NAME=value. Nothing is inherited.
  std::map<int, int> descriptors;        // The child's number to ours. Missing ones of 0 to 2 are /dev/null.
  std::filesystem::path folder;          // Empty to keep ours.
  bool own_session = false;              // Out of reach of the terminal's Ctrl-C and hang-up.
};

/// A child process, killed and reaped on destruction unless it was waited for or released.
class Process {
 public:
  /// Throws an Error if the program cannot be started.
  explicit Process(const Launch& launch);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  [[nodiscard]] pid_t id() const { return id_; }
  void signal(int number) const;
  /// The exit status, or 128 plus the number of the signal that ended it.
  int wait();
  /// As `wait`, or nothing while it still runs.
  std::optional<int> poll();
  /// Lets the child outlive this object.
  void release() { status_ = 0; }

 private:
  std::optional<int> reap(int options);

  pid_t id_ = -1;
  std::optional<int> status_;
};

/// This process's variables, as `Launch::environment` takes them.
[[nodiscard]] std::vector<std::string> current_environment();

}  // namespace sleuth::base
