// A folder of tables and questions with known answers.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "base/json.hpp"

namespace sleuth::accuracy {

enum class Part { tune, held_out };

struct Question {
  std::string id;
  std::vector<std::string> files;  // Relative to the folder.
  std::string text;
  std::string level;
  base::Json answer;  // Rows of cells, or null where the files cannot answer.
  bool ordered = false;
  Part part = Part::tune;
};

/// The questions in `folder`/questions.jsonl. Those that share a file are in the same part: of these families, in
/// order of name, the second and fourth of every five are held out. A set with one family is split by answer instead.
[[nodiscard]] std::vector<Question> read_questions(const std::filesystem::path& folder);

}  // namespace sleuth::accuracy
