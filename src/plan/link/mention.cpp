#include "plan/link/mention.hpp"

#include <algorithm>

namespace sleuth::plan {
namespace {

std::string joined(std::span<const Token> tokens, std::string Token::* form) {
  std::string text;
  for (const Token& token : tokens) text.append(text.empty() ? "" : " ").append(token.*form);
  return text;
}

}  // namespace

std::string Lattice::phrase(std::size_t begin, std::size_t end) const {
  return joined(std::span(tokens).subspan(begin, end - begin), &Token::text);
}

std::string Lattice::lemmas(std::size_t begin, std::size_t end) const {
  return joined(std::span(tokens).subspan(begin, end - begin), &Token::lemma);
}

std::string Lattice::typed(std::size_t begin, std::size_t end) const {
  return source.substr(tokens[begin].begin, tokens[end - 1].end - tokens[begin].begin);
}

std::string_view Lattice::word(std::size_t at) const {
  return at < tokens.size() ? tokens[at].text : std::string_view();
}

std::vector<Span> Lattice::spans(std::size_t longest) const {
  std::vector<Span> found;
  for (std::size_t begin = 0; begin < tokens.size(); ++begin) {
    for (std::size_t end = begin + 1; end <= std::min(begin + longest, tokens.size()); ++end)
      found.push_back({begin, end});
  }
  return found;
}

bool Lattice::any(const std::function<bool(const Mention&)>& test) const { return std::ranges::any_of(mentions, test); }

bool Lattice::covers(std::size_t token) const {
  return any([&](const Mention& mention) { return mention.begin <= token && token < mention.end; });
}

}  // namespace sleuth::plan
