// What the readers' fuzzers share.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <string>
#include <string_view>

#include "base/error.hpp"
#include "base/file.hpp"
#include "contents.hpp"
#include "read/load.hpp"

namespace sleuth::test {

inline void require(bool holds, const std::string& otherwise) {
  if (holds) return;
  std::fprintf(stderr, "%s\n", otherwise.c_str());
  std::abort();
}

/// A file must give sound tables or a base::Error, and nothing else.
inline void check_loading(std::string_view content) {
  static const base::TempFolder folder;
  const std::string path = folder.path() / "data";
  std::filesystem::remove(path);
  std::ofstream(path, std::ios::binary) << content;
  try {
    for (const table::Table& table : read::load({path})) {
      const std::string broken = broken_promise(table);
      require(broken.empty(), broken);
    }
  } catch (const base::Error& error) {
    require(!error.hint.empty(), error.what());
  }
}

}  // namespace sleuth::test
