#include "base/names.hpp"

#include <algorithm>
#include <format>
#include <map>
#include <set>

#include "base/text.hpp"

namespace sleuth::base {

std::vector<std::string> made_unique(std::vector<std::string> names) {
  std::set<std::string> taken(names.begin(), names.end());
  std::map<std::string, int> uses;
  for (std::string& name : names) {
    int& use = uses[name];
    if (++use == 1) continue;
    while (!taken.insert(std::format("{}_{}", name, use)).second) ++use;
    name = std::format("{}_{}", name, use);
  }
  return names;
}

Error unknown_name(std::string_view noun, std::string_view name, std::span<const std::string> known) {
  constexpr std::size_t most_listed = 20;
  const auto near = nearest(name, known);
  const std::string hint =
      near.empty() ? std::format("the {}s are {}{}", noun, join(known.first(std::min(known.size(), most_listed)), ", "),
                                 known.size() > most_listed ? ", …" : "")
                   : std::format("did you mean {}?", join(near, " or "));
  return Error(std::format("there is no {} \"{}\"", noun, clip(name, 80)), hint);
}

}  // namespace sleuth::base
