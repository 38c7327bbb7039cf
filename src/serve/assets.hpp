// The files that are built into the program: the page, and the samples that it offers.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "serve/http.hpp"

namespace sleuth::serve {

[[nodiscard]] std::optional<Response> page_file(std::string_view path);

struct Sample {
  struct File {
    std::string_view name;
    std::string_view content;
  };

  std::string_view title;
  std::string_view summary;
  std::vector<File> files;
};

[[nodiscard]] std::vector<Sample> samples();

}  // namespace sleuth::serve
