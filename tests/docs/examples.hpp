// The examples in a Markdown page. docs/architecture.md says how they are written.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sleuth::test {

struct Example {
  int line = 0;
  std::string script;
  std::optional<std::string> shown;  // Its output, where the page gives that.
  bool is_run = true;
};

/// Throws an Error for a block that names no language, since nothing tells whether that is an example.
[[nodiscard]] std::vector<Example> examples_in(std::string_view page);

/// Whether `output` is what a page shows, in which "…" stands for any text. Spaces at the ends of lines do not count.
[[nodiscard]] bool is_shown_by(std::string_view output, std::string_view shown);

}  // namespace sleuth::test
