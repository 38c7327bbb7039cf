// One question to a model: ask, run, repair once, look if it may, and word the answer.
#pragma once

#include <span>
#include <string>

#include "ask/inquiry.hpp"
#include "ask/prompt/prompt.hpp"
#include "model/model.hpp"

namespace sleuth::ask {

struct Consulted {
  Answer answer;
  std::string written_sql;  // The answering query as the model wrote it.
};

/// Throws a `declined` Error, with the reason, if the reply still fails a check after its repair.
[[nodiscard]] Consulted consult(model::Model& model, const Inquiry& inquiry, std::span<const Turn> earlier);

}  // namespace sleuth::ask
