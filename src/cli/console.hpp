// Standard output and error as a person sees them.
#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <string_view>

#include "base/error.hpp"
#include "card/dataset.hpp"
#include "cli/command.hpp"
#include "render/style.hpp"

namespace sleuth::cli {

/// Nobody reads the output any more. Only `main` catches it, and ends quietly.
struct ClosedPipe {};

/// Results. Throws ClosedPipe.
void print(std::string_view text);
/// One line of stderr, dimmed on a terminal, with control characters spelled out.
void print_note(std::string_view line);
/// Its cause, remedy and suggestions on stderr.
void print_error(const base::Error& error);

/// `{error, hint, suggestions}`.
[[nodiscard]] base::Json to_json(const base::Error& error);
/// Text for stderr, as it stands.
void print_aside(std::string_view text);

[[nodiscard]] bool is_terminal(int descriptor);
/// The width and colours that suit a stream.
[[nodiscard]] render::Style style_of(int descriptor);

/// A bar on stderr, drawn only on a terminal and only once the work has taken a second. Erased on destruction.
class ProgressBar {
 public:
  ProgressBar() = default;
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  void update(std::string_view label, std::uint64_t bytes_done, std::uint64_t bytes_in_all);

 private:
  std::chrono::steady_clock::time_point next_draw_ = std::chrono::steady_clock::now() + std::chrono::seconds(1);
  bool drawn_ = false;
};

/// Reads `sources` under a progress bar.
[[nodiscard]] std::unique_ptr<card::Dataset> open_dataset(const card::Sources& sources, const std::stop_token& stop);

}  // namespace sleuth::cli
