#include "plan/write/sentence.hpp"

#include <algorithm>
#include <format>

#include "base/text.hpp"
#include "card/inflect.hpp"

namespace sleuth::plan {
namespace {

std::string cell(const Heading& heading) { return "{" + heading.name + "}"; }

// Words from the tables must not be taken for references.
std::string plain(const std::string& words) { return base::replace_all(base::replace_all(words, "{", "("), "}", ")"); }

struct Wording {
  const Query& query;
  const Statement& statement;
  const English& english;
  std::string scope = plain(english.scope(query));

  [[nodiscard]] std::string noun(const Expr& expr) const { return plain(english.noun(expr)); }

  [[nodiscard]] std::string caption() const {
    Exprs keys;
    for (const Heading& key : statement.keys) keys.push_back(key.expr);
    const bool is_wide = !query.is_grouped() && query.outputs.size() > 3 && query.thing;
    const std::string shown = is_wide ? "the " + card::plural(english.thing(query.thing)) : english.figure(query);
    return capitalised(plain(shown + (keys.empty() ? "" : " by " + english.list(keys)))) + scope + ".";
  }

  // A colon keeps "where region is South is 12" from stumbling.
  [[nodiscard]] std::string stated(const std::string& figure, const Heading& output) const {
    const std::string subject = figure + scope;
    if (subject.contains(" where ")) return std::format("{}: {}.", capitalised(subject), cell(output));
    return std::format("The {} is {}.", subject, cell(output));
  }

  [[nodiscard]] std::string one_row() const {
    const auto& outputs = statement.outputs;
    if (outputs.size() == 1) return stated(plain(english.figure(query)), outputs[0]);
    if (outputs.back().name == "any") return stated(noun(outputs[0].expr), outputs[0]);
    std::vector<std::string> parts;
    parts.reserve(outputs.size());
    for (const Heading& output : outputs) parts.push_back(std::format("the {} is {}", noun(output.expr), cell(output)));
    const bool scope_is_told = uses(outputs[0].expr, Op::only_where) && query.filters.size() == 1;
    return capitalised(base::trim(scope).empty() || scope_is_told ? base::join(parts, "; ")
                                                                  : scope.substr(1) + ", " + base::join(parts, "; ")) +
           ".";
  }

  [[nodiscard]] const Heading& ranked_figure() const {
    const Expr& by = query.order.front().by;
    const auto found =
        std::ranges::find_if(statement.outputs, [&](const Heading& output) { return by && same(output.expr, by); });
    return found == statement.outputs.end() ? statement.outputs.back() : *found;
  }

  [[nodiscard]] std::string superlative() const {
    const Order& order = query.order.front();
    const std::string figure = order.by ? noun(order.by) : plain(english.figure(query));
    const bool is_time = order.by && english.is_time(order.by);
    const char* upwards = is_time ? "latest" : "highest";
    const char* downwards = is_time ? "earliest" : "lowest";
    const std::string way =
        std::format("{}{}", query.cut->skip > 0 ? "next " : "", order.descending ? upwards : downwards);
    const bool says_it = order.by && (order.by->op == Op::minimum || order.by->op == Op::maximum);
    return says_it || figure.starts_with("highest ") || figure.starts_with("lowest ") ? figure : way + " " + figure;
  }

  [[nodiscard]] std::string leader() const {
    const Heading& name = statement.keys.empty() ? statement.outputs.front() : statement.keys.front();
    const std::string figure = cell(ranked_figure());
    if (&name == &ranked_figure()) return stated(superlative(), name);
    if (query.cut->skip > 0)
      return std::format("In that place by {}{} is {}, with {}.", superlative().substr(5), scope, cell(name), figure);
    const std::string start = std::format("{} has the {}{}: {}", cell(name), superlative(), scope, figure);
    if (query.finish.kind != Finish::Kind::gap) return start + ".";
    const auto& outputs = statement.outputs;
    return std::format("{}, against {} for {}: a difference of {}.", start, cell(outputs[2]), cell(outputs[1]),
                       cell(outputs[3]));
  }
};

}  // namespace

void write_sentence(const Query& query, const Statement& statement, const English& english, reply::Reply& reply) {
  const Wording wording{query, statement, english};
  const bool is_ranking = query.cut && !query.order.empty();
  if (is_ranking && !query.cut->within.empty()) {
    reply.sentence = std::format("Those with the {} in each {}{}.", wording.superlative(),
                                 plain(english.list(query.cut->within)), wording.scope);
  } else if (is_ranking) {
    reply.sentence = wording.leader();
    if (query.cut->count == 1) {
      reply.sentence_if_several = std::format("These tie for the {}{}, with {}.", wording.superlative(), wording.scope,
                                              cell(wording.ranked_figure()));
    }
  } else if (statement.keys.empty() && (query.is_grouped() || query.outputs.size() <= 3)) {
    reply.sentence = wording.one_row();
    if (!query.is_grouped()) reply.sentence_if_several = wording.caption();
  } else {
    reply.sentence = wording.caption();
  }
  for (std::string* sentence : {&reply.sentence, &reply.sentence_if_several}) {
    if (!sentence->empty() && !query.caveat.empty()) *sentence += " " + query.caveat;
  }
}

}  // namespace sleuth::plan
