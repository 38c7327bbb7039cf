#include <format>

#include "base/text.hpp"
#include "engine/outline/walk.hpp"
#include "engine/sql.hpp"

namespace sleuth::engine::outlining {
namespace {

const Json& without_casts(const Json& node) {
  return text_of(node, "class") == "CAST" ? without_casts(part(node, "child")) : node;
}

}  // namespace

Term Walk::operation(const Json& node, Scope& scope, Stance stance) {
  const std::string type = text_of(node, "type");
  const Json& children = part(node, "children");
  if (children.empty()) return {};
  if (type == "OPERATOR_NOT") stance.negated = !stance.negated;
  const Term first = expression(children[0], scope, stance);
  Term term;
  if (type == "COMPARE_IN" || type == "COMPARE_NOT_IN") {
    const bool negated = type == "COMPARE_NOT_IN";
    std::vector<std::string> listed;
    for (std::size_t i = 1; i < children.size(); ++i) {
      const Term test = compare(first, children[i], scope,
                                {.test = "=",
                                 .negated = stance.negated != negated,
                                 .in_list = true,
                                 .is_alternative = stance.is_alternative || children.size() > 2});
      absorb(term, test);
      listed.push_back(test.words);
    }
    term.words = first.words + (negated ? " is not " : " is ") + base::join(listed, " or ");
    return term;
  }
  absorb(term, first);
  for (std::size_t i = 1; i < children.size(); ++i) absorb(term, expression(children[i], scope));
  term.words = first.words;
  if (type == "OPERATOR_COALESCE") term.unit = first.unit;
  if (type == "OPERATOR_NOT") term.words = "not " + first.words;
  if (type == "OPERATOR_IS_NULL") term.words += " is empty";
  if (type == "OPERATOR_IS_NOT_NULL") term.words += " is not empty";
  if (type == "OPERATOR_IS_NULL") facts.functions.insert("is_null");
  if (type == "OPERATOR_NOT") facts.functions.insert("not");
  return term;
}

Term Walk::comparison(const Json& node, Scope& scope, Stance stance) {
  const auto tested = [&](std::string test, bool negated = false) {
    return Condition{.test = std::move(test),
                     .negated = stance.negated != negated,

                     .is_alternative = stance.is_alternative};
  };
  if (text_of(node, "class") == "BETWEEN") {
    const Term subject = expression(part(node, "input"), scope);
    Term term = compare(subject, part(node, "lower"), scope, tested(">"));
    const Term upper = compare(subject, part(node, "upper"), scope, tested("<"));
    absorb(term, upper);
    term.words = std::format("{} is from {} to {}", subject.words, term.words, upper.words);
    return term;
  }
  const std::string type = text_of(node, "type");
  const bool is_flipped = text_of(without_casts(part(node, "left")), "class") == "CONSTANT";
  const bool is_order = type.contains("THAN");
  const bool is_above = type.contains("GREATER") != is_flipped;
  const bool differs = type == "COMPARE_NOTEQUAL" || type == "COMPARE_DISTINCT_FROM";
  const Term subject = expression(part(node, is_flipped ? "right" : "left"), scope);
  const std::size_t conditions_before = facts.conditions.size();
  Term term = compare(subject, part(node, is_flipped ? "left" : "right"), scope,
                      is_order ? tested(is_above ? ">" : "<") : tested("=", differs));
  if (is_flipped && facts.conditions.size() > conditions_before) facts.conditions.back().is_on_left = true;

  std::string verb = differs ? "is not" : "is";
  if (is_order)
    verb = type.contains("OREQUAL") ? (is_above ? "is at least" : "is at most") : (is_above ? "is over" : "is under");
  term.words = std::format("{} {} {}", subject.words, verb, term.words);
  return term;
}

// The words of the term that this returns are those of `other` alone.
Term Walk::compare(const Term& subject, const Json& other, Scope& scope, Condition condition) {
  const Term object = expression(other, scope);
  facts.functions.insert(condition.negated ? "not" : condition.test);
  if (subject.reads_rows) facts.tested.insert(object.constants.begin(), object.constants.end());
  if (object.reads_rows) facts.tested.insert(subject.constants.begin(), subject.constants.end());
  const bool links =
      subject.relations.size() == 1 && object.relations.size() == 1 && subject.relations != object.relations;
  if (links && condition.test == "=" && !condition.negated && !condition.is_alternative)
    scope.links.push_back({subject, object});

  const Json& constant = without_casts(other);
  const auto tested_column = subject.argument ? subject.argument : subject.same_as;
  if (tested_column && text_of(constant, "class") == "CONSTANT") {
    condition.column = *tested_column;
    condition.function = subject.function;
    condition.constant = constant_text(constant);
    condition.is_text = part(part(constant, "value"), "value").is_string();
    if (condition.is_text && &constant == &other) condition.span = span_of(constant, literal(condition.constant));
    // The parser turns `NOT a = b` into `a <> b`, so only the text tells.
    condition.says_not_equal = condition.span && (keyword_before(sql_, condition.span->at, "<>") ||
                                                  keyword_before(sql_, condition.span->at, "!="));
    facts.conditions.push_back(std::move(condition));
  }
  Term term;
  absorb_test(term, subject);
  absorb_test(term, object);
  term.words = object.words;
  return term;
}

Term Walk::conjunction(const Json& node, Scope& scope, Stance stance) {
  const bool is_or = text_of(node, "type") == "CONJUNCTION_OR";
  stance.is_alternative |= is_or;
  Term term;
  std::vector<std::string> words;
  for (const Json& child : part(node, "children")) {
    const Term test = expression(child, scope, stance);
    absorb_test(term, test);
    words.push_back(test.words);
  }
  term.words = is_or ? "(" + base::join(words, " or ") + ")" : base::join(words, " and ");
  return term;
}

}  // namespace sleuth::engine::outlining
