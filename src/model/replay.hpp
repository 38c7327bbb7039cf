// Recorded replies in place of a model: `--fixtures FILE`.
//
//   [
//     {"question": "total revenue by region", "replies": [{"sql": "…"}, {"sql": "the repaired one"}]},
//     {"question": "who is oldest?", "replies": ["a string is replayed as it stands, JSON or not"]}
//   ]
//
// The recording that answers is the one whose question stands last in the user's messages, whatever its case; of two
// that end there, the longer. Its first reply answers that message, and each further one a further turn of the loop:
// so a later turn must not repeat the question. Other keys, such as "note", are ignored.
#pragma once

#include <filesystem>
#include <memory>

#include "model/model.hpp"

namespace sleuth::model {

/// Throws an Error if the file is not in that form.
[[nodiscard]] std::shared_ptr<Model> replay_model(const std::filesystem::path& file);

}  // namespace sleuth::model
