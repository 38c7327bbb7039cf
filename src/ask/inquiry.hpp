// What the parts that answer one question have in common.
#pragma once

#include <stop_token>
#include <string>
#include <vector>

#include "ask/answer.hpp"
#include "ask/events.hpp"
#include "ask/question.hpp"
#include "ask/settings.hpp"
#include "card/dataset.hpp"
#include "engine/clauses.hpp"
#include "engine/outline.hpp"

namespace sleuth::ask {

/// Who wrote the SQL and the prose, which settles how far they are trusted.
enum class Author {
  planner,
  user,         // Typed SQL runs as typed; the checks only add notes.
  model,        // A saved answer too: anyone may have edited it.
  small_model,  // Its queries are also held to the question's words.
};

struct Inquiry {
  const card::Dataset& dataset;
  const Settings& settings;
  Question question;
  Author author = Author::model;
  Share share = Share::schema;
  const Listener& listener;
  std::stop_token stop;

  [[nodiscard]] bool by_model() const { return author >= Author::model; }
  [[nodiscard]] engine::Limits limits(std::size_t rows) const { return {rows, settings.timeout, stop}; }
  [[nodiscard]] engine::Result run(const std::string& sql, std::size_t rows) const {
    return dataset.engine().run(sql, limits(rows));
  }
  void emit(const Event& event) const {
    if (listener) listener(event);
  }
  /// The last events of a question.
  void announce(const Answer& answer) const {
    emit(event::Text{answer});
    if (answer.chart) emit(event::Chart{*answer.chart});
  }
};

/// Why a reply cannot stand as it is.
struct Problem {
  std::string for_user;      // May quote cells.
  std::string for_model;     // Within the share level, as is `hint`.
  std::string hint;          // SQL that a better query would hold, if any is known.
  std::string lacking;       // What the files lack, as a sentence, if that is why the query fails.
  std::string mended;        // The query with the fault corrected, if there is only one way to.
  bool is_an_error = false;  // The query did not run.
};

/// A step that ran and passed its checks.
struct Worked {
  Step step;
  std::vector<engine::Row> runners_up;  // The rows that come next, if the query ranks and cuts.
  engine::Outline outline;
  std::optional<engine::Clauses> clauses;  // Of a model's query, if it is plain.
  std::vector<std::string> notes;
  std::string no_such_value;  // If a filter matches nothing, what the answer says in place of a bare zero.
};

}  // namespace sleuth::ask
