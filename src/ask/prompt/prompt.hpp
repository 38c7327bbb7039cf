// All that is sent to a model.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "ask/inquiry.hpp"
#include "model/model.hpp"

namespace sleuth::ask {

/// An earlier question of the conversation.
struct Turn {
  std::string question;         // Empty for SQL that the user typed.
  std::string sql;              // As its author wrote it, before any literal was corrected.
  Share needs = Share::schema;  // The level at which `sql` was written; below it, only the question is passed on.
};

/// Whether to ask for SQL alone, with examples, and hold it to the question's words. A name that gives a size is
/// judged by that, and any other by whether Ollama serves it. An effort above `low` asks for the full reply.
[[nodiscard]] bool is_small_model(const std::string& name, const std::string& effort);

[[nodiscard]] bool may_look(const Inquiry& inquiry);

[[nodiscard]] model::Request first_request(const Inquiry& inquiry, std::span<const Turn> earlier);
[[nodiscard]] std::string repair_message(const Problem& problem);
/// A small model that is shown its mistake repeats it, so it is asked afresh, with one more hint.
void add_hint(model::Request& request, const std::string& hint);
/// The results of `steps` from position `first` on.
[[nodiscard]] std::string results_message(const std::vector<Worked>& steps, std::size_t first, bool is_last_look);

/// The request as a person reads it, with nothing left out.
[[nodiscard]] std::string as_text(const model::Request& request);

}  // namespace sleuth::ask
