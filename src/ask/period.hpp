// The one calendar period that a question names, worked out for a model that is poor at dates.
#pragma once

#include <optional>
#include <string>

#include "ask/inquiry.hpp"

namespace sleuth::ask {

struct Period {
  struct Part {
    std::string function;
    int value = 0;
  };

  card::ColumnId column;
  std::vector<Part> parts;
  std::string condition;  // SQL: "year(day) = 2024 AND quarter(day) = 3".
  std::string remark;     // If the data ends before "last month", what was taken for it.
};

/// The date column that the question most likely means.
[[nodiscard]] std::optional<card::ColumnId> date_column(const Inquiry& inquiry);

/// Nothing if the question names no period, several, or only an end of one ("since May").
[[nodiscard]] std::optional<Period> period_in(const Inquiry& inquiry);

/// "month" or "quarter" if the question names one; else "year".
[[nodiscard]] std::string finest_part_named(const Question& question);

/// Whether the question names any month, quarter or year, or a time counted from today.
[[nodiscard]] bool names_a_time(const Question& question);

}  // namespace sleuth::ask
