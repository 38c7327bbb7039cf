#include "cli/shell.hpp"

#include <unistd.h>

#include <algorithm>
#include <format>
#include <iostream>

#include "base/names.hpp"
#include "base/text.hpp"
#include "cli/answering.hpp"
#include "cli/console.hpp"
#include "cli/interrupt.hpp"
#include "cli/line_editor.hpp"
#include "cli/offer.hpp"
#include "cli/save.hpp"
#include "ops/sources.hpp"
#include "render/chart.hpp"

namespace sleuth::cli {
namespace {

class Shell {
 public:
  explicit Shell(const Call& call)
      : call_(call),
        settings_(ask::settings_from(call.arguments)),
        sources_(ops::sources_from(call.operands, call.arguments)),
        dataset_(open_dataset(sources_, call.stop)),
        conversation_(*dataset_, settings_),
        offer_(call) {}

  void run() {
    std::optional<LineEditor> editor;
    if (is_terminal(STDIN_FILENO) && is_terminal(STDOUT_FILENO)) editor.emplace(words_to_complete());
    greet(editor.has_value());
    while (!is_done_ && !call_.stop.stop_requested()) {
      std::optional<std::string> line = editor ? editor->read() : std::string();
      if (!line || (!editor && !std::getline(std::cin, *line))) break;
      for (std::string typed(base::trim(*line)); !typed.empty(); typed = offer_.take_other_reply()) {
        obey(typed);
        if (!call_.json && !is_done_) print("\n");
      }
    }
    if (editor && !is_done_) print("\n");
  }

 private:
  struct Dot {
    std::string name;
    std::string operand;
    std::string help;
    void (Shell::*run)(const std::string& operand);
  };

  static std::vector<Dot> dots() {
    return {{".sql", "[QUERY]", "Show the last answer's SQL, or run your own", &Shell::sql},
            {".schema", "", "List the tables and their columns", &Shell::schema},
            {".chart", "", "Draw the last answer's chart", &Shell::chart},
            {".export", "PATH", "Write its whole result as CSV, JSONL or Parquet", &Shell::export_result},
            {".save", "NAME", "Write it as NAME.json, for `sleuth rerun`, and NAME.md", &Shell::save},
            {".share", "[LEVEL]", "Show or set what a model may see: schema, card or rows", &Shell::share},
            {".help", "", "Show this list", &Shell::help},
            {".quit", "", "Leave; so does Ctrl-D", &Shell::quit}};
  }

  [[nodiscard]] std::vector<std::string> words_to_complete() const {
    std::vector<std::string> words;
    for (const Dot& dot : dots()) words.push_back(dot.name);
    for (const table::Table& table : dataset_->tables()) {
      words.push_back(table.name);
      for (const table::Column& column : table.columns) words.push_back(column.name);
    }
    return words;
  }

  void greet(bool has_a_person) const {
    for (const table::Table& table : dataset_->tables()) {
      if (has_a_person)
        print(std::format("{}: {}, {}\n", table.name, table::size_in_words(table),
                          base::counted(table.columns.size(), "column")));
      for (const table::Note& note : table.notes) print_note(note.text);
    }
    if (!has_a_person) return;
    print_note("Ask a question, type SQL, or see .help.");
    for (const std::string& question : conversation_.suggestions(3, call_.stop)) print_note("  " + question);
    print("\n");
  }

  void obey(const std::string& line) {
    const Interruptible interruptible;
    stop_ = interruptible.token();
    try {
      // As other shells spell them.
      if (base::is_one_of(line, {"quit", "exit", ".exit", ".q", "\\q"})) return quit("");
      if (base::is_one_of(line, {".tables", "\\d", "\\dt"})) return schema("");
      if (base::is_one_of(line, {"help", "?"})) return help("");
      if (line.starts_with('.')) return run_dot(line);
      if (is_sql(line)) return sql(line);
      answer([&](Presenter& presenter) { return offer_.ask(conversation_, line, presenter.listener(), stop_); });
    } catch (const base::Error& error) {
      call_.json ? print(base::dump(to_json(error)) + "\n") : print_error(error);
    }
  }

  void run_dot(const std::string& line) {
    const std::string name = line.substr(0, line.find(' '));
    const std::string operand(base::trim(std::string_view(line).substr(name.size())));
    std::vector<std::string> names;
    for (const Dot& dot : dots()) {
      names.push_back(dot.name);
      if (dot.name != name) continue;
      if (operand.empty() && !dot.operand.empty() && !dot.operand.starts_with('[')) {
        throw base::Error(base::Fault::usage, std::format("{} needs a {}", name, dot.operand), "see .help");
      }
      return (this->*dot.run)(operand);
    }
    throw base::unknown_name("command", name, names);
  }

  // "select the best month" is a question, and "select * from slaes" is SQL with a mistake.
  [[nodiscard]] bool is_sql(const std::string& line) const {
    const std::string first = line.substr(0, line.find(' '));
    const std::string keyword = base::lower(first);
    if (line.ends_with(';')) return true;
    if (!base::is_one_of(keyword, {"select", "with", "from", "pivot", "summarize"})) return false;
    try {
      static_cast<void>(dataset_->engine().parse(line, ops::limits_from(call_.arguments, stop_)));
      return true;
    } catch (const base::Error& error) {
      if (error.fault != base::Fault::bad_query) throw;
      return first == "SELECT" || first == "WITH" ||
             (keyword == "select" && base::lower(line).contains(" from ") && !line.contains(" the "));
    }
  }

  void answer(const std::function<ask::Answer(Presenter&)>& produce) {
    Presenter presenter(call_);
    presenter.shows_reading_notes = false;
    last_ = produce(presenter);
    presenter.show(*last_);
  }

  [[nodiscard]] const ask::Answer& last() const {
    if (!last_) throw base::Error("there is no answer yet", "ask a question first");
    return *last_;
  }

  void sql(const std::string& query) {
    if (!query.empty())
      return answer([&](Presenter& presenter) { return conversation_.run_sql(query, presenter.listener(), stop_); });
    const std::string text = render::draw_sql(last(), style_of(STDOUT_FILENO));
    text.empty() ? print_note("The last answer has no query.") : print(text);
  }

  void schema(const std::string& /*operand*/) {
    render::Grid grid{.headings = {{"table"}, {"column"}, {"type"}}};
    for (const table::Table& table : dataset_->tables()) {
      for (const table::Column& column : table.columns)
        grid.rows.push_back(
            {&column == table.columns.data() ? table.name : "", column.name, table::type_name(column.type)});
    }
    print(render::draw(grid, style_of(STDOUT_FILENO)));
  }

  void chart(const std::string& /*operand*/) {
    last().chart ? print(render::draw(*last().chart, style_of(STDOUT_FILENO)))
                 : print_note("The last answer has nothing to chart.");
  }

  void export_result(const std::string& path) {
    export_answer(last(), *dataset_, path, ops::limits_from(call_.arguments, stop_));
  }
  void save(const std::string& name) {
    print_note(SaveTarget(name, *dataset_).write(last(), sources_, settings_.definitions));
  }
  void quit(const std::string& /*operand*/) { is_done_ = true; }

  void share(const std::string& level) {
    if (!level.empty()) conversation_.set_share(ask::share_named(level));
    print_note(std::format("A model may see: {}.", ask::name_of(conversation_.share())));
  }

  void help(const std::string& /*operand*/) {
    print("Ask a question in plain words, follow it up, or type one SELECT on a line. Tab completes names.\n\n");
    for (const Dot& dot : dots()) print(std::format("  {:16}{}\n", dot.name + " " + dot.operand, dot.help));
  }

  const Call& call_;
  ask::Settings settings_;
  card::Sources sources_;
  std::unique_ptr<card::Dataset> dataset_;
  ask::Conversation conversation_;
  Offer offer_;
  std::optional<ask::Answer> last_;
  std::stop_token stop_;  // Of the current line.
  bool is_done_ = false;
};

void run_shell(const Call& call) {
  if (call.operands.empty() || std::ranges::contains(call.operands, "-")) {
    throw base::Error(base::Fault::usage, "the shell needs files, since its standard input carries the questions",
                      "try: sleuth shell sales.csv");
  }
  Shell(call).run();
}

}  // namespace

Command shell_command() {
  std::vector<ops::Parameter> parameters = showing_parameters();
  parameters.append_range(ask::settings_parameters());
  return {.name = "shell",
          .operands = "FILE...",
          .summary = "Ask questions and follow them up",
          .parameters = parameters,
          .reads_files = true,
          .run = run_shell};
}

}  // namespace sleuth::cli
