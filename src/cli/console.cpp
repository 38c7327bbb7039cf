#include "cli/console.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <format>

#include "base/environment.hpp"
#include "base/text.hpp"

namespace sleuth::cli {

void print_aside(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stderr); }

base::Json to_json(const base::Error& error) {
  return {{"error", error.what()}, {"hint", error.hint}, {"suggestions", error.suggestions}};
}

void print(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) == text.size() && std::fflush(stdout) == 0) return;
  if (errno == EPIPE) throw ClosedPipe{};
  throw base::system_error("cannot write the output");
}

void print_note(std::string_view line) {
  print_aside(style_of(STDERR_FILENO).paint(render::Ink::dim, base::printable(line)) + "\n");
}

void print_error(const base::Error& error) {
  const render::Style style = style_of(STDERR_FILENO);
  std::string text = style.paint(render::Ink::red, "sleuth: ") + base::printable(error.what());
  if (!error.hint.empty())
    text += (text.ends_with('.') || text.ends_with('!') ? " " : "; ") + base::printable(error.hint);
  if (!error.suggestions.empty()) text += "\nTry:";
  for (const std::string& suggestion : error.suggestions) text += "\n  " + base::printable(suggestion);
  print_aside(text + "\n");
}

bool is_terminal(int descriptor) { return ::isatty(descriptor) == 1; }

render::Style style_of(int descriptor) {
  // In a file or a pipe nothing wraps, so little needs cutting.
  if (!is_terminal(descriptor)) return {.width = 200};
  render::Style style{.colour = !base::environment_variable("NO_COLOR") && base::environment_variable("TERM") != "dumb",
                      .wraps = true};
  if (winsize size{}; ::ioctl(descriptor, TIOCGWINSZ, &size) == 0 && size.ws_col > 0) style.width = size.ws_col;
  return style;
}

ProgressBar::~ProgressBar() {
  if (drawn_) print_aside("\r\x1b[K");
}

void ProgressBar::update(std::string_view label, std::uint64_t bytes_done, std::uint64_t bytes_in_all) {
  const auto now = std::chrono::steady_clock::now();
  if (now < next_draw_ || !is_terminal(STDERR_FILENO)) return;
  next_draw_ = now + std::chrono::milliseconds(100);
  drawn_ = true;

  std::string line = base::group_digits(std::to_string(bytes_done / 1'000'000)) + " MB";
  if (bytes_in_all > 0) {
    constexpr std::size_t cells = 24;
    const std::size_t filled = std::min<std::size_t>(cells, bytes_done * cells / bytes_in_all);
    line =
        std::format("{} {} of {} MB", base::utf8(std::u32string(filled, U'█') + std::u32string(cells - filled, U'░')),
                    base::group_digits(std::to_string(bytes_done / 1'000'000)),
                    base::group_digits(std::to_string(bytes_in_all / 1'000'000)));
  }
  print_aside("\r" + base::clip(line + "  " + base::printable(label), style_of(STDERR_FILENO).width - 1) + "\x1b[K");
}

std::unique_ptr<card::Dataset> open_dataset(const card::Sources& sources, const std::stop_token& stop) {
  ProgressBar bar;
  const auto progress = [&](std::string_view path, std::uint64_t done, std::uint64_t total) {
    bar.update(path, done, total);
  };
  return std::make_unique<card::Dataset>(sources, read::Watch{.stop = stop, .progress = progress});
}

}  // namespace sleuth::cli
