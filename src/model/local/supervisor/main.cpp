// sleuth-supervisor: keeps one Ollama for all of a user's sleuths, and sees that none of its processes is left over.
#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <thread>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/process.hpp"
#include "model/local/supervisor.hpp"

namespace sleuth::model {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

/// `ollama serve` and the runners that it starts, as one process group.
class Server {
 public:
  explicit Server(const std::string& program)
      : process_({.command = {program, "serve"},
                  .environment = base::current_environment(),
                  .descriptors = {{1, STDERR_FILENO}, {2, STDERR_FILENO}, {3, lifeline_.theirs.get()}},
                  .own_session = true}) {
    // When our end of the pipe closes, however we die, the kernel kills the group.
    ::fcntl(lifeline_.theirs.get(), F_SETOWN, -process_.id());
    ::fcntl(lifeline_.theirs.get(), F_SETSIG, SIGKILL);
    ::fcntl(lifeline_.theirs.get(), F_SETFL, O_ASYNC);
  }
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;

  ~Server() {
    process_.signal(SIGTERM);
    for (const auto limit = Clock::now() + 3s; is_alive() && Clock::now() < limit;) std::this_thread::sleep_for(10ms);
    ::kill(-process_.id(), SIGKILL);
    process_.wait();
    while (::waitpid(-process_.id(), nullptr, 0) > 0) continue;
  }

  bool is_alive() { return !process_.poll(); }

  /// Ollama picks its own port, and says which only in its log.
  std::string await_address() {
    constexpr std::string_view announcement = "Listening on ";
    for (const auto limit = Clock::now() + 30s; is_alive() && Clock::now() < limit; std::this_thread::sleep_for(10ms)) {
      const std::string log = base::read_file("/proc/self/fd/2");
      const std::size_t found = log.find(announcement);
      if (found == std::string::npos) continue;
      const std::size_t start = found + announcement.size();
      const std::size_t end = log.find_first_not_of("0123456789.:", start);
      if (end != std::string::npos) return log.substr(start, end - start);
    }
    return {};
  }

 private:
  struct Pipe {
    Pipe() {
      std::array<int, 2> ends{};
      if (::pipe2(ends.data(), O_CLOEXEC) != 0) throw base::system_error("cannot make a pipe");
      theirs = base::Fd(ends[0]);
      ours = base::Fd(ends[1]);
    }

    base::Fd theirs;
    base::Fd ours;
  };

  Pipe lifeline_;
  base::Process process_;
};

void serve(Server& server, std::vector<base::Fd>& clients, std::chrono::seconds idle_limit) {
  constexpr int milliseconds_between_checks = 250;
  const std::string greeting = server.await_address() + "\n";
  if (greeting == "\n") return;
  for (auto last_used = Clock::now(); !clients.empty() || Clock::now() - last_used < idle_limit;) {
    std::vector<pollfd> watched;
    watched.reserve(clients.size() + 1);
    for (const base::Fd& client : clients) watched.push_back({.fd = client.get(), .events = POLLIN});
    watched.push_back({.fd = supervisor_listener, .events = POLLIN});
    ::poll(watched.data(), watched.size(), milliseconds_between_checks);
    if (!server.is_alive()) return;

    for (std::size_t i = clients.size(); i-- > 0;) {
      if (watched[i].revents == 0) continue;
      if (char byte = 0; ::read(watched[i].fd, &byte, 1) == 1) return;
      clients.erase(clients.begin() + static_cast<std::ptrdiff_t>(i));
      last_used = Clock::now();
    }
    if (watched.back().revents == 0) continue;
    if (base::Fd client(::accept4(supervisor_listener, nullptr, nullptr, SOCK_CLOEXEC)); client) {
      ::send(client.get(), greeting.data(), greeting.size(), MSG_NOSIGNAL);
      clients.push_back(std::move(client));
    }
  }
}

void supervise(const std::string& program, std::chrono::seconds idle_limit) {
  // The sleuth that started us may run on for hours, and should have no child to reap.
  if (::daemon(0, 1) != 0) throw base::system_error("cannot detach");
  ::prctl(PR_SET_CHILD_SUBREAPER, 1);
  std::vector<base::Fd> clients;  // Closed last: whoever asked for the stop learns by that that it is done.
  Server server(program);
  serve(server, clients, idle_limit);
  ::close(supervisor_listener);
}

}  // namespace
}  // namespace sleuth::model

int main(int count, char** arguments) try {
  if (count != 3) throw sleuth::base::Error("this program is started by sleuth");
  sleuth::model::supervise(arguments[1], std::chrono::seconds(std::stoi(arguments[2])));
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
