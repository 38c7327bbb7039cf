#include "base/words.hpp"

#include <cctype>

namespace sleuth::base {

bool among(std::string_view list, std::string_view phrase) {
  if (phrase.empty()) return false;
  for (auto at = list.find(phrase); at != std::string_view::npos; at = list.find(phrase, at + 1)) {
    const std::size_t end = at + phrase.size();
    if ((at == 0 || list[at - 1] == ' ') && (end == list.size() || list[end] == ' ')) return true;
  }
  return false;
}

bool any_among(std::string_view list, const std::vector<std::string>& words) {
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (among(list, words[i]) || (i > 0 && among(list, words[i - 1] + "_" + words[i]))) return true;
  }
  return false;
}

std::string capitalised(std::string text) {
  if (!text.empty()) text[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(text[0])));
  return text;
}

}  // namespace sleuth::base
