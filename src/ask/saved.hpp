// An answer kept as a file, and answered again from it. docs/asking.md describes the format.
#pragma once

#include <filesystem>
#include <stop_token>
#include <string>
#include <vector>

#include "ask/answer.hpp"
#include "ask/events.hpp"
#include "ask/settings.hpp"
#include "card/dataset.hpp"
#include "reply/reply.hpp"

namespace sleuth::ask {

struct Saved {
  struct Table {
    std::string name;
    std::vector<std::string> columns;  // All that it had.
    std::vector<std::string> used;     // Those that the queries need.
  };

  std::string question;
  std::string definitions;
  std::string written_by;
  reply::Reply recipe;
  card::Sources sources;  // Its paths are usable from the working folder.
  std::vector<Table> tables;
};

/// Paths are kept relative to `folder`, where the file will stand, so that they can move together.
[[nodiscard]] base::Json saved_json(const Answer& answer, const card::Dataset& dataset, const card::Sources& sources,
                                    const std::string& definitions, const std::filesystem::path& folder);

[[nodiscard]] bool is_saved_answer(const std::filesystem::path& file);
/// Throws an Error if it is no saved answer, or one from a later version of the format.
[[nodiscard]] Saved read_saved(const std::filesystem::path& file);

/// Runs the saved queries on `dataset`, whose tables may have other names, and words the result afresh. Throws an Error
/// that names each column that has gone.
[[nodiscard]] Answer rerun(const Saved& saved, const card::Dataset& dataset, const Settings& settings,
                           const Listener& listener, const std::stop_token& stop);

}  // namespace sleuth::ask
