#pragma once

#include <fcntl.h>
#include <gtest/gtest.h>
#include <pty.h>
#include <termios.h>
#include <unistd.h>

#include "support/processes.hpp"
#include "support/workdir.hpp"

namespace sleuth::test {

/// The program on a terminal of its own.
class Terminal {
 public:
  Terminal(const Workdir& dir, const Words& arguments) {
    int ours = -1;
    int theirs = -1;
    const winsize size{.ws_row = 40, .ws_col = 100};
    EXPECT_EQ(::openpty(&ours, &theirs, nullptr, nullptr, &size), 0);
    keyboard_ = base::Fd(ours);
    const base::Fd terminal(theirs);
    ::fcntl(ours, F_SETFL, O_NONBLOCK);
    base::Launch launch = dir.launch(arguments);
    launch.descriptors = {{0, theirs}, {1, theirs}, {2, theirs}};
    process.emplace(launch);
  }

  /// Waits for `awaited` to appear after whatever was awaited before, then types `keys`.
  void on(const std::string& awaited, std::string_view keys = "") {
    const bool appeared = eventually([&] {
      for (char c = 0; ::read(keyboard_.get(), &c, 1) == 1;) screen_ += c;
      return screen_.contains(awaited);
    });
    ASSERT_TRUE(appeared) << awaited << " is not in: " << screen_;
    screen_.erase(0, screen_.find(awaited) + awaited.size());
    // The line editor shows its prompt a moment before it takes these keys over from the terminal.
    if (keys.find_first_of("\x03\x04") != std::string_view::npos) ASSERT_TRUE(eventually([&] { return is_raw(); }));
    base::write_all(keyboard_.get(), keys, "the terminal");
  }

  std::optional<base::Process> process;

 private:
  [[nodiscard]] bool is_raw() const {
    termios mode{};
    return ::tcgetattr(keyboard_.get(), &mode) == 0 && (mode.c_lflag & ICANON) == 0;
  }

  base::Fd keyboard_;
  std::string screen_;
};

}  // namespace sleuth::test
