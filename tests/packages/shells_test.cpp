// After `make install`, real shells find the completions and man finds the page.
#include <gmock/gmock.h>

#include "base/text.hpp"
#include "installing.hpp"
#include "support/terminal.hpp"

namespace sleuth::test {
namespace {

using testing::HasSubstr;

class Home : public testing::Test {
 protected:
  Home() {
    const std::string prefix = dir.environment["HOME"] + "/.local";
    install_from_build(prefix);
    dir.environment["PATH"].insert(0, prefix + "/bin:");
    dir.environment["TERM"] = "xterm";
    dir.environment["LC_ALL"] = "C.UTF-8";
    dir.write("last year.csv", "");
    dir.write("archive/old.csv", "");
    dir.write("arctic.txt", "");
    // The installed program gives way to one that shows its arguments.
    std::filesystem::copy(dir.write("show", "#!/bin/sh\nprintf '<%s>' \"$@\" end\n"), prefix + "/bin/sleuth",
                          std::filesystem::copy_options::overwrite_existing);
    std::filesystem::permissions(prefix + "/bin/sleuth", std::filesystem::perms::owner_all);
  }

  /// `setup` ends by setting the prompt to "ready>".
  void completes_in(const std::string& shell, const std::string& start_file, const std::string& setup) {
    dir.write("../home/" + start_file, setup);
    dir.program = "setsid";
    Terminal terminal(dir, {"--ctty", shell, "-i"});
    const std::vector<std::pair<std::string, std::string>> cases{
        {"aggr\tla\t--gro\t", "<aggregate><last year.csv><--group-by"},
        {"la\twhy --share ro\t--dry\t", "<last year.csv><why><--share><rows><--dry-run><end>"},
        {"count x --date-order=dm\t", "<--date-order=dmy><end>"},
        {"shell --notes arct\t", "<--notes><arctic.txt><end>"},
        {"mcp --root arc\t", "<--root><archive"},
        {"model pu\t", "<model><pull><end>"},
        {"cache last\t", "<cache><last><end>"},
        {"--vers\t", "<--version><end>"}};
    for (const auto& [typed, run] : cases) {
      terminal.on("ready>", "sleuth " + typed + "\n");
      ASSERT_NO_FATAL_FAILURE(terminal.on(run));
    }
  }

  Workdir dir;
};

TEST_F(Home, BashCompletes) {
  completes_in("bash", ".bashrc", ". /usr/share/bash-completion/bash_completion; PS1='ready>'");
}

TEST_F(Home, ZshCompletes) {
  completes_in("zsh", ".zshrc",
               "fpath+=~/.local/share/zsh/site-functions; autoload -U compinit; compinit -u; PS1='ready>'");
}

TEST_F(Home, FishCompletes) {
  // Without this folder, fish starts a background job that reads every man page.
  dir.write("../home/.local/share/fish/generated_completions/none", "");
  completes_in("fish", ".config/fish/config.fish", "function fish_prompt; echo 'ready>'; end");
}

TEST_F(Home, ManShowsEveryOption) {
  dir.program = "man";
  const Outcome page = dir.run({"--warnings", "sleuth"});
  EXPECT_EQ(page.err, "");
  for (const std::string& line : base::split(base::read_file(source_path("docs/reference.md")), '\n')) {
    if (line.starts_with("| `--") || line.starts_with("## `"))
      EXPECT_THAT(page.out, HasSubstr(base::split(line, '`')[1]));
  }
}

}  // namespace
}  // namespace sleuth::test
