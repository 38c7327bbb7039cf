// Talks to a running `sleuth serve` over a plain socket, so that a test can send any header and leave at any time.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "support/workdir.hpp"

namespace sleuth::test {

using Headers = std::map<std::string, std::string>;

struct Reply {
  int status = 0;
  std::string head;
  std::string body;

  [[nodiscard]] base::Json json() const { return base::Json::parse(body); }
  /// The last server-sent event of this type, or null.
  [[nodiscard]] base::Json event(const std::string& type) const;
};

Reply reply_on(const base::Fd& connection);

class NotebookClient {
 public:
  explicit NotebookClient(const Workdir& dir, const Words& arguments = {"--port", "0", "--no-open"});

  /// `headers` replace the right Host, Authorization and Content-Length; an empty one is left out.
  [[nodiscard]] base::Fd send(const std::string& method_and_path, const std::string& body, Headers headers = {}) const;
  [[nodiscard]] base::Fd begin(const std::string& name, const base::Json& given) const;
  Reply call(const std::string& name, const base::Json& given = base::Json::object()) const;
  /// Uploads and opens a file. `name` is as a query spells it.
  Reply add(const std::string& name, const std::string& content) const;

  std::unique_ptr<Running> server;
  int port = 0;
  std::string token;
};

}  // namespace sleuth::test
