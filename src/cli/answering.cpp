#include "cli/answering.hpp"

#include <unistd.h>

#include <format>

#include "base/file.hpp"
#include "base/text.hpp"
#include "cli/console.hpp"
#include "cli/save.hpp"
#include "ops/sources.hpp"

namespace sleuth::cli {
namespace {

using Kind = ops::Parameter::Kind;

constexpr std::size_t rows_shown_on_the_way = 8;

void print_lines(const std::string& text) {
  for (const std::string& line : base::split(base::trim(text), '\n')) print_note("  " + line);
}

std::string usage_text(const model::Usage& usage) {
  const auto grouped = [](std::uint64_t count) { return base::group_digits(std::to_string(count)); };
  return std::format("{} tokens in{}, {} out{}", grouped(usage.input_tokens),
                     usage.cached_tokens > 0 ? std::format(" ({} cached)", grouped(usage.cached_tokens)) : "",
                     grouped(usage.output_tokens), usage.dollars ? std::format(", ${:.5f}", *usage.dollars) : "");
}

}  // namespace

std::vector<ops::Parameter> showing_parameters() {
  return {{.name = "sql", .kind = Kind::flag, .help = "Show the SQL"},
          {.name = "chart", .kind = Kind::flag, .help = "Draw the chart in the terminal"},
          {.name = "verbose",
           .kind = Kind::flag,
           .help = "Print each request and step, tokens, cost and where the time went"},
          {.name = "json", .kind = Kind::flag, .help = "Print the answer as one line of JSON"}};
}

std::vector<ops::Parameter> keeping_parameters() {
  return {
      {.name = "export", .help = "Write the whole result: CSV, JSONL or Parquet, by extension", .placeholder = "PATH"},
      {.name = "save",
       .help = "Write the answer as NAME.json, for `rerun`, and as the report NAME.md",
       .placeholder = "NAME"}};
}

Presenter::Presenter(const Call& call)
    : parts_{.sql = call.arguments.flag("sql"), .chart = call.arguments.flag("chart")},
      is_json_(call.json),
      is_verbose_(call.arguments.flag("verbose")) {}

Presenter::~Presenter() { status(""); }

ask::Listener Presenter::listener() {
  return [this](const ask::Event& event) { std::visit([this](const auto& one) { this->on(one); }, event); };
}

void Presenter::status(const std::string& text) {
  if (has_status_) print_aside("\r\x1b[K");
  has_status_ = !text.empty() && is_terminal(STDERR_FILENO);
  if (!has_status_) return;
  const render::Style style = style_of(STDERR_FILENO);
  print_aside(style.paint(render::Ink::dim, base::clip(base::printable(text), style.width - 2) + "…"));
}

void Presenter::time(std::string_view what) {
  const auto now = std::chrono::steady_clock::now();
  if (is_verbose_)
    print_note(std::format("{} took {:.3f} s", what, std::chrono::duration<double>(now - since_).count()));
  since_ = now;
}

void Presenter::on(const ask::event::Status& status) {
  this->status(is_verbose_ ? "" : status.text);
  if (is_verbose_) print_note(status.text);
}

void Presenter::on(const ask::event::Request& request) {
  status("");
  if (is_verbose_) {
    print_note(std::format("Request {} to {}:", request.number, request.model));
    print_lines(request.text);
  }
  status("Asking " + request.model);
}

void Presenter::on(const ask::event::Thinking& thinking) { thinking_ += thinking.text; }

void Presenter::on(const ask::event::Usage& call) {
  status("");
  const std::string thinking = std::exchange(thinking_, "");
  if (!is_verbose_) return;
  if (!thinking.empty()) {
    print_note("Its thinking, unchecked:");
    print_lines(thinking);
  }
  print_note(call.from_cache ? "The reply came from the cache"
                             : std::format("The reply took {:.2f} s: {}", call.seconds, usage_text(call.usage)));
}

void Presenter::on(const ask::event::Result& result) {
  if (!is_verbose_ && (!result.is_exploring || is_json_)) return;
  status("");
  const ask::Step& step = result.step;
  print_note(std::format("Step {}{}{}", result.number, step.purpose.empty() ? "" : ": " + step.purpose,
                         is_verbose_ ? std::format(" ({:.3f} s)", step.seconds) : ""));
  if (is_verbose_ || parts_.sql) print_lines(step.sql);
  const ask::Step first = step.cut_to(rows_shown_on_the_way);
  print_lines(render::draw(render::grid_of(first), {.width = style_of(STDERR_FILENO).width - 2}) +
              render::cut_notice(first.result));
  print_aside("\n");
}

void Presenter::show(const ask::Answer& answer) {
  status("");
  if (is_json_) {
    print(base::dump(ask::to_json(answer)) + "\n");
  } else {
    print(render::draw(answer, parts_, style_of(STDOUT_FILENO)));
    // What a check found can change the answer's meaning, so it is not dimmed like the rest.
    for (const std::string& note : answer.notes)
      print_aside(style_of(STDERR_FILENO).paint(render::Ink::yellow, base::printable(note)) + "\n");
    for (const std::string& assumption : answer.assumptions) print_note("Assumed: " + assumption);
    for (const std::string& note : shows_reading_notes ? answer.reading_notes : std::vector<std::string>{})
      print_note(note);
  }
  if (is_verbose_ && answer.usage.input_tokens > 0) print_note("In all: " + usage_text(answer.usage));
  time("Answering");
}

void export_answer(const ask::Answer& answer, const card::Dataset& dataset, const std::string& path,
                   const engine::Limits& limits) {
  const ask::Step* step = answer.answering();
  if (step == nullptr || step->sql.empty()) return print_note("Nothing was exported, since this answer has no query.");
  print_note(
      std::format("Wrote {} to {}.", base::counted(dataset.export_to(path, step->sql, limits).total, "row"), path));
}

void deliver(const Call& call, const card::Dataset& dataset, const card::Sources& sources,
             const std::string& definitions, Presenter& presenter, const std::function<ask::Answer()>& answer) {
  const std::string export_path = call.arguments.text("export");
  if (call.arguments.has("export")) {
    static_cast<void>(card::export_format(export_path));
    dataset.require_not_an_input(export_path);
  }
  std::optional<SaveTarget> target;
  if (call.arguments.has("save")) target.emplace(call.arguments.text("save"), dataset);

  const ask::Answer answered = answer();
  // The files come first, so that a closed pipe cannot cost them and JSON output is either the answer or an error.
  if (call.arguments.has("export"))
    export_answer(answered, dataset, export_path, ops::limits_from(call.arguments, call.stop));
  if (target) print_note(target->write(answered, sources, definitions));
  presenter.show(answered);
}

}  // namespace sleuth::cli
