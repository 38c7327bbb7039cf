#pragma once

#include <filesystem>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "base/file.hpp"
#include "base/process.hpp"
#include "model/clients/service.hpp"

namespace sleuth::model {

/// Keeps the local server running for as long as it lives, and starts one if there is none.
class ServerLease {
 public:
  /// Throws an Error if there is no Ollama, or it does not start.
  explicit ServerLease(const std::stop_token& stop);

  [[nodiscard]] Service service() const;
  /// How to run Ollama's own command line against this server.
  [[nodiscard]] base::Launch command(const std::vector<std::string>& arguments) const;

 private:
  base::Fd connection_;
  std::string address_;
};

/// The server's socket and log: a private folder, one for each machine and folder of models. It may not exist yet.
[[nodiscard]] std::filesystem::path server_folder();

/// The last thing that Ollama said in `output`, fit for a message.
[[nodiscard]] std::string last_words(std::string_view output);

}  // namespace sleuth::model
