#include "ask/prompt/prompt.hpp"

#include <algorithm>
#include <charconv>
#include <format>

#include "ask/prompt/card.hpp"
#include "ask/prompt/examples.hpp"
#include "ask/prompt/hints.hpp"
#include "ask/prompt/sharing.hpp"
#include "base/text.hpp"
#include "embedded/instructions.hpp"
#include "embedded/trino.hpp"
#include "reply/json.hpp"

namespace sleuth::ask {
namespace {

using Speaker = model::Message::Role;

constexpr std::size_t most_turns = 6;
constexpr double fewest_billions_of_a_large_model = 14;
constexpr std::size_t most_brief_tokens = 400;

constexpr std::string_view on_looking =
    "\nYou may see results before you answer. Do so only where the next query or the wording depends on them, as when "
    "the question asks why, or turns on an event that you must first find: reply with status \"look\" and steps. Steps "
    "are numbered across all your replies, and a later reply can refer to them without repeating them.\n";

constexpr std::string_view brief_instructions =
    "Write one DuckDB SQL query that answers the question. Reply as {\"sql\": \"...\"}.\n";

std::string system_text(const Inquiry& inquiry) {
  const bool is_small = inquiry.author == Author::small_model;
  std::string text(is_small ? brief_instructions : embedded::instructions);
  const engine::Dialect dialect = inquiry.dataset.dialect();
  text = base::replace_all(text, "DuckDB", dialect(engine::phrase::name));
  if (dialect.is_trino && !is_small)
    text = base::replace_all(text, " on the user's machine", "") + std::string(embedded::trino);
  if (is_small)
    text += std::format("If the tables lack what it needs, the sql is \"{} \" and what they lack.\n",
                        reply::missing_marker);
  if (may_look(inquiry)) text += on_looking;
  text += "\n" + card_text(inquiry);
  const std::string_view definitions = base::trim(inquiry.settings.definitions);
  if (!definitions.empty()) text += std::format("\nThe user's own definitions:\n{}\n", definitions);
  if (!is_small) text += std::format("\nToday is {:%F}.\n", inquiry.settings.today);
  return text;
}

std::string history_text(std::span<const Turn> earlier, Share share) {
  std::string text;
  for (const Turn& turn : earlier.last(std::min(earlier.size(), most_turns))) {
    text += turn.question.empty() ? "The user ran this.\n" : "Earlier question: " + turn.question + "\n";
    if (!turn.sql.empty() && turn.needs <= share) text += "Its SQL: " + turn.sql + "\n";
  }
  return text.empty() ? text : text + "\n";
}

std::string named_values_text(const Inquiry& inquiry) {
  Words hints;
  for (const NamedValue& named : inquiry.question.values)
    hints.push_back(qualified_name(inquiry.dataset, named.column) + " = " + one_line_literal(named.value));
  return hints.empty() || inquiry.share == Share::schema
             ? ""
             : "Values that the question may mean: " + base::join(hints, "; ") + "\n";
}

std::optional<double> billions_in(const std::string& name) {
  for (const std::string& part :
       base::split(base::replace_all(base::replace_all(base::lower(name), ":", "-"), "_", "-"), '-')) {
    double size = 0;
    const std::string_view suffix = std::from_chars(part.data(), part.data() + part.size(), size).ptr;
    if (size > 0 && (suffix == "b" || suffix == "m")) return suffix == "b" ? size : size / 1000;
  }
  return std::nullopt;
}

}  // namespace

bool is_small_model(const std::string& name, const std::string& effort) {
  if (among("medium high xhigh max", effort)) return false;
  if (const auto billions = billions_in(name)) return *billions < fewest_billions_of_a_large_model;
  return (name.starts_with("ollama:") || name.starts_with("local")) && !name.contains("cloud");
}

bool may_look(const Inquiry& inquiry) { return inquiry.share == Share::rows && inquiry.author == Author::model; }

model::Request first_request(const Inquiry& inquiry, std::span<const Turn> earlier) {
  model::Request request{.system = system_text(inquiry), .schema = reply::full_schema(may_look(inquiry))};
  std::string asked = named_values_text(inquiry) + "Question: " + inquiry.question.text;
  if (inquiry.author == Author::small_model) {
    request.schema = reply::brief_schema();
    request.most_tokens = most_brief_tokens;
    const Reading reading(inquiry);
    std::vector<Example> examples = examples_for(inquiry);
    if (auto like = example_like(reading)) examples.push_back(std::move(*like));
    for (const Example& example : examples) {
      request.messages.push_back({Speaker::user, with_hints(example.question, example.hints)});
      request.messages.push_back({Speaker::assistant, base::dump({{"sql", example.sql}})});
    }
    asked = with_hints(inquiry.question.text, hints_for(reading));
  }
  request.messages.push_back({Speaker::user, history_text(earlier, inquiry.share) + asked});
  return request;
}

std::string repair_message(const Problem& problem) {
  return problem.for_model + "\nSend the whole reply again, corrected.";
}

void add_hint(model::Request& request, const std::string& hint) {
  std::string& asked = request.messages.back().text;
  asked = asked.contains(with_hints("", {""})) ? asked + "; " + hint : with_hints(asked, {hint});
}

std::string results_message(const std::vector<Worked>& steps, std::size_t first, bool is_last_look) {
  std::string text;
  for (std::size_t i = first; i < steps.size(); ++i) {
    text += std::format("Result of step {} (s{}):\n{}\n", i + 1, i + 1, shareable_result(steps[i].step.result));
    for (const std::string& note : steps[i].notes) {
      if (!reads_like_an_instruction(note)) text += note + "\n";
    }
    text += "\n";
  }
  return text + std::format("A new step would be step {}. {}", steps.size() + 1,
                            is_last_look ? "Now answer; you cannot look again." : "Answer, or look again.");
}

std::string as_text(const model::Request& request) {
  std::string text = "[system]\n" + request.system;
  for (const model::Message& message : request.messages) {
    text += std::format("\n[{}]\n{}\n", message.role == Speaker::user ? "user" : "assistant", message.text);
  }
  return text + "\n[reply schema]\n" + base::dump(request.schema) + "\n";
}

}  // namespace sleuth::ask
