// usage: sleuth-reference [man | bash | zsh | fish]. Prints that page or script, or else docs/reference.md.
#include <iostream>
#include <map>

#include "pages.hpp"

int main(int argc, char** argv) {
  using namespace sleuth::reference;
  const std::map<std::string, std::string (*)(const Commands&)> pages{{"", markdown},
                                                                      {"man", man_page},
                                                                      {"bash", bash_completions},
                                                                      {"zsh", zsh_completions},
                                                                      {"fish", fish_completions}};
  const auto page = pages.find(argc > 1 ? argv[1] : "");
  if (page == pages.end()) {
    std::cerr << "usage: sleuth-reference [man | bash | zsh | fish]\n";
    return 2;
  }
  std::cout << page->second(sleuth::cli::commands());
}
