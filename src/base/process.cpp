#include "base/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>

#include "base/error.hpp"
#include "base/file.hpp"

namespace sleuth::base {
namespace {

std::vector<char*> null_terminated(const std::vector<std::string>& words) {
  std::vector<char*> pointers;
  pointers.reserve(words.size() + 1);
  for (const std::string& word : words) pointers.push_back(const_cast<char*>(word.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

}  // namespace

Process::Process(const Launch& launch) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  // Copies above every target number, so that placing one descriptor cannot overwrite another.
  const int first_free = launch.descriptors.empty() ? 3 : std::max(3, launch.descriptors.rbegin()->first + 1);
  std::vector<Fd> copies;
  for (const auto& [theirs, ours] : launch.descriptors) {
    copies.emplace_back(::fcntl(ours, F_DUPFD_CLOEXEC, first_free));
    posix_spawn_file_actions_adddup2(&actions, copies.back().get(), theirs);
  }
  for (const int standard : {0, 1, 2}) {
    if (launch.descriptors.contains(standard)) continue;
    posix_spawn_file_actions_addopen(&actions, standard, "/dev/null", O_RDWR, 0);
  }
  posix_spawn_file_actions_addclosefrom_np(&actions, first_free);
  if (!launch.folder.empty()) posix_spawn_file_actions_addchdir_np(&actions, launch.folder.c_str());

  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t signals;
  sigemptyset(&signals);
  posix_spawnattr_setsigmask(&attributes, &signals);
  sigfillset(&signals);
  posix_spawnattr_setsigdefault(&attributes, &signals);
  const int flags = POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF | (launch.own_session ? POSIX_SPAWN_SETSID : 0);
  posix_spawnattr_setflags(&attributes, static_cast<short>(flags));

  const int failure = posix_spawnp(&id_, launch.command.front().c_str(), &actions, &attributes,
                                   null_terminated(launch.command).data(), null_terminated(launch.environment).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (failure != 0) {
    errno = failure;
    throw system_error("cannot start " + launch.command.front());
  }
}

Process::~Process() {
  signal(SIGKILL);
  wait();
}

void Process::signal(int number) const {
  if (!status_) ::kill(id_, number);
}

int Process::wait() { return reap(0).value_or(-1); }

std::optional<int> Process::poll() { return reap(WNOHANG); }

std::optional<int> Process::reap(int options) {
  if (int raw = 0; !status_ && TEMP_FAILURE_RETRY(::waitpid(id_, &raw, options)) == id_) {
    status_ = WIFSIGNALED(raw) ? 128 + WTERMSIG(raw) : WEXITSTATUS(raw);
  }
  return status_;
}

std::vector<std::string> current_environment() {
  std::vector<std::string> variables;
  for (char** variable = environ; *variable != nullptr; ++variable) variables.emplace_back(*variable);
  return variables;
}

}  // namespace sleuth::base
