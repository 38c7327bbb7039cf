// A folder with two small tables, and a way to put scripted replies through the real program.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "base/json.hpp"
#include "support/workdir.hpp"

namespace sleuth::test {

using base::Json;
using testing::Contains;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

/// A reply that answers with one query.
Json answer_with(const std::string& sql, const std::string& sentence = "");

class Desk : public Workdir {
 public:
  /// Writes orders.csv and items.csv.
  Desk();

  /// Asks about both tables. The last reply repeats, so that a repair changes nothing unless one is scripted.
  [[nodiscard]] Outcome replay(const std::string& question, const std::vector<Json>& replies,
                               const Words& extra = {"--json"}) const;
  /// What `--json` prints when the model answers with `sql`.
  [[nodiscard]] Json answer(const std::string& question, const std::string& sql,
                            const std::string& sentence = "") const;
};

/// The result's rows as one line of JSON, or the error.
std::string rows_of(const Json& answer);
std::string notes_of(const Json& answer);

}  // namespace sleuth::test
