// The local model: an Ollama server that sleuth starts itself, shares with other sleuths, and lets go when idle.
#pragma once

#include <cstdint>
#include <functional>
#include <stop_token>
#include <string>
#include <string_view>

namespace sleuth::model {

struct LocalModel {
  std::string name;         // As Ollama knows it.
  std::uint64_t bytes = 0;  // 0 where only a download would tell.
  bool is_downloaded = false;

  /// "qwen3:4b (2.5 GB)", for an offer to download.
  [[nodiscard]] std::string label() const;
};

/// Looks at the disk alone. An empty `name` is what `--model local` means: `SLEUTH_LOCAL_MODEL`, else the default.
[[nodiscard]] LocalModel find_local_model(std::string name = {});

/// The stage ("downloading", "verifying") and its bytes, which are 0 where it has none.
using PullProgress = std::function<void(std::string_view stage, std::uint64_t done, std::uint64_t in_all)>;

/// Downloads `model`, going on from where an earlier attempt ended. `on_progress` may be empty. Throws an Error if
/// the disk or the memory is too small or the download fails, and a `cancelled` one promptly after `stop`.
void pull_local_model(const LocalModel& model, const PullProgress& on_progress, const std::stop_token& stop);

[[nodiscard]] bool is_local_server_running();

/// Returns once it has gone, and says whether there was one.
bool stop_local_server(const std::stop_token& stop);

}  // namespace sleuth::model
