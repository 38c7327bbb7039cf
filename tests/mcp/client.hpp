#pragma once

#include <fcntl.h>
#include <unistd.h>

#include <array>

#include "base/error.hpp"
#include "base/text.hpp"
#include "support/processes.hpp"
#include "support/workdir.hpp"

namespace sleuth::test {

/// Talks to a running `sleuth mcp`, a line at a time.
class McpClient {
 public:
  explicit McpClient(const Workdir& dir, const Words& arguments = {"mcp"}) {
    std::array<int, 2> ends{};
    if (::pipe2(ends.data(), O_CLOEXEC) != 0) throw base::system_error("pipe");
    const base::Fd theirs(ends[0]);
    input_ = base::Fd(ends[1]);
    base::Launch launch = dir.launch(arguments);
    launch.descriptors[0] = theirs.get();
    server = std::make_unique<Running>(launch, "");
  }

  void send_line(const std::string& line) const { base::write_all(input_.get(), line + "\n", "the server"); }

  int send(const std::string& method, const base::Json& params = base::Json::object()) {
    send_line(base::dump({{"jsonrpc", "2.0"}, {"id", ++last_id_}, {"method", method}, {"params", params}}));
    return last_id_;
  }

  base::Json next_message() {
    const bool arrived = eventually([&] { return server->so_far().out.find('\n', read_) != std::string::npos; });
    if (!arrived) throw base::Error("the server said nothing: " + server->so_far().err);
    const std::string out = server->so_far().out;
    const std::size_t start = std::exchange(read_, out.find('\n', read_) + 1);
    return base::Json::parse(out.substr(start, read_ - start));
  }

  base::Json request(const std::string& method, const base::Json& params = base::Json::object()) {
    send(method, params);
    return next_message();
  }

  base::Json initialize(const std::string& version = "2025-11-25") {
    return request("initialize", {{"protocolVersion", version}})["result"];
  }

  base::Json call(const std::string& tool, const base::Json& arguments) {
    return request("tools/call", {{"name", tool}, {"arguments", arguments}})["result"];
  }

  Outcome close() {
    input_ = {};
    return server->finish();
  }

  std::unique_ptr<Running> server;

 private:
  base::Fd input_;
  int last_id_ = 0;
  std::size_t read_ = 0;
};

}  // namespace sleuth::test
