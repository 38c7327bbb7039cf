// Reading lines from a terminal, with editing, history and completion.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace sleuth::cli {

/// It loads libedit when it is made, so that other commands do not pay for it. Only one may live at a time.
class LineEditor {
 public:
  /// Tab completes `words`.
  explicit LineEditor(std::vector<std::string> words);
  ~LineEditor();

  /// Nothing at the end of input. Ctrl-C gives an empty line.
  [[nodiscard]] std::optional<std::string> read();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace sleuth::cli
