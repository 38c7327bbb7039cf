#include "model/local/server.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <format>

#include "base/environment.hpp"
#include "base/text.hpp"
#include "model/clients/ollama.hpp"
#include "model/local.hpp"
#include "model/local/store.hpp"
#include "model/local/supervisor.hpp"
#include "model/waiting.hpp"

namespace sleuth::model {
namespace {

namespace fs = std::filesystem;
using base::Error;
using base::Fd;

fs::path log_path() { return server_folder() / "ollama.log"; }

std::chrono::seconds idle_limit() { return seconds_in_environment("SLEUTH_LOCAL_IDLE", std::chrono::minutes(5)); }

fs::path find_ollama() {
  std::vector<std::string> folders = base::split(base::environment_variable("PATH").value_or(""), ':');
  folders.push_back(base::libexec_folder());
  for (const std::string& folder : folders) {
    // A relative entry would run whatever a stranger's folder holds.
    fs::path program = fs::path(folder) / "ollama";
    if (program.is_absolute() && ::access(program.c_str(), X_OK) == 0 && fs::is_regular_file(program)) return program;
  }
  throw Error("there is no ollama on the PATH or in " + base::libexec_folder().string(),
              "install sleuth again, or install Ollama");
}

/// The user's variables, but for keys and for those that would open the server to others or log its prompts.
std::vector<std::string> ollama_environment(const std::string& address) {
  std::vector<std::string> variables = {"OLLAMA_HOST=" + address,
                                        "OLLAMA_NO_CLOUD=1",
                                        "OLLAMA_NOPRUNE=1",
                                        "OLLAMA_MODELS=" + models_folder().string(),
                                        "OLLAMA_KEEP_ALIVE=-1",  // The server's own life is short.
                                        "HOME=" + base::home_folder().string()};
  const std::vector<std::string> ours = variables;
  for (std::string& variable : base::current_environment()) {
    const std::string name = variable.substr(0, variable.find('=') + 1);
    const bool is_set = std::ranges::any_of(ours, [&](const std::string& set) { return set.starts_with(name); });
    const bool is_secret = name.ends_with("_KEY=") || name.ends_with("_TOKEN=");
    if (is_set || is_secret || name.starts_with("OLLAMA_DEBUG") || name == "OLLAMA_ORIGINS=") continue;
    variables.push_back(std::move(variable));
  }
  return variables;
}

/// Binds or connects a new socket, and gives none if that fails.
Fd socket_by(int (*attach)(int, const sockaddr*, socklen_t)) {
  // A socket's path may be only a hundred bytes long, so it is reached through its folder's descriptor.
  const Fd folder(::open(server_folder().c_str(), O_PATH | O_CLOEXEC));
  sockaddr_un address{.sun_family = AF_UNIX};
  std::format_to(address.sun_path, "/proc/self/fd/{}/socket", folder.get());
  Fd socket(::socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0));
  return attach(socket.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0 ? std::move(socket)
                                                                                                : Fd();
}

/// The supervisor's next line; empty once it has gone.
std::string read_line(const Fd& connection, const std::stop_token& stop) {
  const auto limit = std::chrono::steady_clock::now() + std::chrono::minutes(1);
  for (pollfd watched{.fd = connection.get(), .events = POLLIN}; ::poll(&watched, 1, 50) <= 0;) {
    base::throw_if_cancelled(stop);
    if (std::chrono::steady_clock::now() > limit) {
      throw Error("the local model's server does not respond", "end the process sleuth-supervisor, and ask again");
    }
  }
  std::array<char, 64> line{};
  const ssize_t size = ::read(connection.get(), line.data(), line.size());
  return size > 0 ? std::string(line.data(), static_cast<std::size_t>(size) - 1) : "";
}

void make_server_folder() {
  std::error_code failure;
  fs::create_directories(server_folder(), failure);
  if (!failure) fs::permissions(server_folder(), fs::perms::owner_all, failure);
  if (failure) {
    throw Error(std::format("cannot make {}: {}", server_folder().string(), failure.message()),
                "set XDG_STATE_HOME to a writable folder");
  }
}

/// Returns a connection to the new supervisor.
Fd start_supervisor() {
  ::unlink((server_folder() / "socket").c_str());
  ::unlink(log_path().c_str());
  const Fd log(::open(log_path().c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600));
  const Fd listener = socket_by(::bind);
  if (!log || !listener || ::listen(listener.get(), SOMAXCONN) != 0) {
    throw base::system_error("cannot write in " + server_folder().string(), "set XDG_STATE_HOME to a writable folder");
  }
  Fd connection = socket_by(::connect);
  base::Process(
      {.command = {base::libexec_folder() / "sleuth-supervisor", find_ollama(), std::to_string(idle_limit().count())},
       .environment = ollama_environment("127.0.0.1:0"),
       .descriptors = {{STDERR_FILENO, log.get()}, {supervisor_listener, listener.get()}},
       .own_session = true})
      .wait();
  return connection;
}

}  // namespace

ServerLease::ServerLease(const std::stop_token& stop) {
  make_server_folder();
  const Fd only_starter = lock_folder(server_folder(), stop);
  connection_ = socket_by(::connect);
  if (connection_) address_ = read_line(connection_, stop);
  if (!address_.empty()) return;

  connection_ = start_supervisor();
  if (connection_) address_ = read_line(connection_, stop);
  if (address_.empty()) {
    throw Error("Ollama did not start: " + last_words(base::read_file(log_path())), "see " + log_path().string());
  }
}

Service ServerLease::service() const {
  Service service = ollama_service("http://" + address_, "try again; if it keeps failing, see " + log_path().string());
  service.title = "the local model's server";
  return service;
}

base::Launch ServerLease::command(const std::vector<std::string>& arguments) const {
  base::Launch launch{.command = {find_ollama()}, .environment = ollama_environment(address_)};
  launch.command.append_range(arguments);
  return launch;
}

fs::path server_folder() {
  utsname machine{};
  ::uname(&machine);
  const fs::path state = base::environment_variable("XDG_STATE_HOME").value_or(base::home_folder() / ".local/state");
  const std::string identity =
      std::format("{} {}", machine.nodename, (models_folder() / "").lexically_normal().string());
  return state / "sleuth" / std::format("server-{:016x}", std::hash<std::string>()(identity));
}

std::string last_words(std::string_view output) {
  output = base::trim(output);
  const std::size_t label = output.rfind("Error: ");
  const std::string_view words = output.substr(label != std::string_view::npos ? label + 7 : output.rfind('\n') + 1);
  return words.empty() ? "it gave no reason" : Service().quote(words.substr(0, words.find('\n')));
}

bool is_local_server_running() { return static_cast<bool>(socket_by(::connect)); }

bool stop_local_server(const std::stop_token& stop) {
  const Fd connection = socket_by(::connect);
  if (!connection) return false;
  ::send(connection.get(), "\n", 1, MSG_NOSIGNAL);
  while (!read_line(connection, stop).empty()) continue;
  return true;
}

}  // namespace sleuth::model
