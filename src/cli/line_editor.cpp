#include "cli/line_editor.hpp"

#include <dlfcn.h>
#include <histedit.h>

#include <algorithm>
#include <clocale>
#include <cstdlib>
#include <filesystem>
#include <print>

#include "base/environment.hpp"
#include "base/error.hpp"
#include "base/text.hpp"

namespace sleuth::cli {
namespace {

constexpr int lines_remembered = 1000;
constexpr std::size_t most_offered = 40;

void* symbol(const char* name) {
  static void* const library = ::dlopen("libedit.so.0", RTLD_NOW);
  if (library == nullptr)
    throw base::Error(std::string("cannot load the line editor: ") + ::dlerror(), "reinstall sleuth");
  return ::dlsym(library, name);
}

#define LIBEDIT(name) reinterpret_cast<decltype(&::name)>(symbol(#name))

std::filesystem::path history_file() {
  const auto state = base::environment_variable("XDG_STATE_HOME");
  return (state ? std::filesystem::path(*state) : base::home_folder() / ".local/state") / "sleuth/history";
}

// The bundled ncurses cannot read the system's descriptions of terminals, which are filed differently. Editing a line
// takes only what all of today's terminals share with xterm, so sleuth ships that one.
void describe_terminal() {
  ::setenv("TERMINFO", (base::libexec_folder() / "terminfo").c_str(), 1);
  if (base::environment_variable("TERM").value_or("dumb") != "dumb") ::setenv("TERM", "xterm", 1);
}

}  // namespace

struct LineEditor::State {
  std::vector<std::string> words;
  EditLine* editor = nullptr;
  History* lines = nullptr;
  bool was_abandoned = false;

  static State& of(EditLine* editor) {
    void* state = nullptr;
    LIBEDIT(el_get)(editor, EL_CLIENTDATA, &state);
    return *static_cast<State*>(state);
  }

  static const char* prompt(EditLine* /*editor*/) { return "sleuth> "; }

  static unsigned char abandon(EditLine* editor, int /*key*/) {
    of(editor).was_abandoned = true;
    std::println("^C");
    return CC_NEWLINE;
  }

  static unsigned char complete(EditLine* editor, int /*key*/) {
    const LineInfo* line = LIBEDIT(el_line)(editor);
    const std::string_view before(line->buffer, line->cursor);
    const bool is_command = before.starts_with('.') && !before.contains(' ');
    const std::string typed = base::lower(is_command ? before : before.substr(before.find_last_of(" ,.()=<>\"") + 1));
    std::vector<std::string> matches = of(editor).words;
    std::erase_if(matches, [&](const std::string& word) {
      return !word.starts_with(typed) || word.starts_with('.') != is_command;
    });
    if (matches.empty()) return CC_REFRESH_BEEP;

    const std::u32string first = base::code_points(matches.front());
    const std::string shared =
        base::utf8({first.begin(), std::ranges::mismatch(first, base::code_points(matches.back())).in1});
    if (shared.size() > typed.size() || matches.size() == 1) {
      LIBEDIT(el_insertstr)(editor, (shared.substr(typed.size()) + (matches.size() == 1 ? " " : "")).c_str());
      return CC_REFRESH;
    }
    const bool has_more = matches.size() > most_offered;
    matches.resize(std::min(matches.size(), most_offered));
    std::println("\n{}{}", base::join(matches, "  "), has_more ? "  …" : "");
    return CC_REDISPLAY;
  }
};

LineEditor::LineEditor(std::vector<std::string> words) : state_(std::make_unique<State>(std::move(words))) {
  std::ranges::sort(state_->words);
  state_->words.erase(std::ranges::unique(state_->words).begin(), state_->words.end());
  std::setlocale(LC_CTYPE, "C.UTF-8");
  describe_terminal();

  HistEvent event{};
  state_->lines = LIBEDIT(history_init)();
  LIBEDIT(history)(state_->lines, &event, H_SETSIZE, lines_remembered);
  LIBEDIT(history)(state_->lines, &event, H_SETUNIQUE, 1);
  LIBEDIT(history)(state_->lines, &event, H_LOAD, history_file().c_str());

  EditLine* editor = state_->editor = LIBEDIT(el_init)("sleuth", stdin, stdout, stderr);
  const auto set = LIBEDIT(el_set);
  set(editor, EL_CLIENTDATA, state_.get());
  set(editor, EL_EDITOR, "emacs");
  set(editor, EL_PROMPT, &State::prompt);
  set(editor, EL_HIST, LIBEDIT(history), state_->lines);
  set(editor, EL_ADDFN, "complete", "", &State::complete);
  set(editor, EL_ADDFN, "abandon", "", &State::abandon);
  // While a line is being edited, Ctrl-C is a key and not a signal.
  set(editor, EL_SETTY, "-d", "-isig", nullptr);
  for (const auto& [key, action] : {std::pair("^I", "complete"),
                                    {"^C", "abandon"},
                                    {"^R", "em-inc-search-prev"},
                                    {"^W", "ed-delete-prev-word"},
                                    {"\\e[1~", "ed-move-to-beg"},
                                    {"\\e[3~", "ed-delete-next-char"},
                                    {"\\e[4~", "ed-move-to-end"}}) {
    set(editor, EL_BIND, key, action, nullptr);
  }
}

LineEditor::~LineEditor() {
  LIBEDIT(el_end)(state_->editor);
  LIBEDIT(history_end)(state_->lines);
}

std::optional<std::string> LineEditor::read() {
  int size = 0;
  const char* typed = LIBEDIT(el_gets)(state_->editor, &size);
  if (std::exchange(state_->was_abandoned, false)) return "";
  if (typed == nullptr) return std::nullopt;
  std::string line(base::trim(typed));
  if (!line.empty()) {
    HistEvent event{};
    std::error_code history_is_optional;
    std::filesystem::create_directories(history_file().parent_path(), history_is_optional);
    LIBEDIT(history)(state_->lines, &event, H_ENTER, line.c_str());
    LIBEDIT(history)(state_->lines, &event, H_SAVE, history_file().c_str());
  }
  return line;
}

}  // namespace sleuth::cli
