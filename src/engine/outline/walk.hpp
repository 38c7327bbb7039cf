// The walk behind `outline`: `queries.cpp` covers queries and relations, `expressions.cpp` their values,
// `constants.cpp` the values that are fixed, and `conditions.cpp` their tests.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "engine/outline.hpp"

namespace sleuth::engine::outlining {

using base::Json;

/// A node's member, or null: the tree leaves out the empty ones.
[[nodiscard]] const Json& part(const Json& node, const char* key);
[[nodiscard]] std::string text_of(const Json& node, const char* key);

/// For comparing expressions: without where each stands, and what it is called.
[[nodiscard]] Json without_places(Json node);

/// What arithmetic comes to for two made-up sets of inputs.
using Trials = std::array<double, 2>;

struct Term : Lineage {
  std::set<std::size_t> relations;  // Those of the current SELECT that it reads.
  std::string last_column;          // As its relation calls it.
  std::string function;             // The one function that stands between it and `argument`.
  std::optional<ColumnId> argument;
  std::optional<Trials> trials;
};

void absorb(Lineage& into, const Lineage& other);
void absorb(Term& into, const Term& other);
/// What is only tested does not flow into the value.
void absorb_test(Term& into, Term tested);

[[nodiscard]] std::string constant_text(const Json& node);
[[nodiscard]] bool is_aggregate(std::string_view function);

struct Relation {
  std::string name;
  std::optional<std::size_t> table;
  std::vector<std::pair<std::string, Lineage>> columns;
  bool has_unknown_columns = false;
  Lineage whole;                     // Stands for the unknown ones.
  std::optional<std::size_t> grain;  // How many expressions it is grouped by.
  std::vector<JoinedSum> joined;     // For each table whose rows it passes on from a join, what a sum of them would be.
  bool only_filters = false;         // Joined so that it repeats no row: SEMI, ANTI, ASOF.
};

/// An equality between columns of two relations.
struct Link {
  Term left;
  Term right;
};

struct Scope {
  const Scope* outer = nullptr;
  std::map<std::string, Relation> ctes;
  std::vector<Relation> relations;
  std::map<std::string, Term> aliases;
  std::set<std::string> merged_columns;  // By USING.
  std::vector<Link> links;
  std::vector<std::pair<std::size_t, Term>> sums;
  bool aggregates = false;

  [[nodiscard]] bool reads_rows() const;
};

/// Where a condition stands.
struct Stance {
  bool negated = false;
  bool is_alternative = false;
};

class Walk {
 public:
  Walk(const std::string& sql, const std::vector<table::Table>& tables) : sql_(sql), tables_(tables) {}

  Relation query(const Json& node, const Scope* outer);
  Outline facts;

 private:
  Relation select(const Json& node, Scope& scope);
  Relation combination(const Json& node, Scope& scope);
  void note_joined_tables(const Json& node, const Scope& scope, Relation& result) const;
  void select_item(const Json& item, Scope& scope, Relation& result);
  void modifiers(const Json& node, Scope& scope, const Relation& result);
  void from(const Json& node, Scope& scope);
  void join(const Json& node, Scope& scope);
  Relation named_relation(const Json& node, const Scope& scope);

  Term expression(const Json& node, Scope& scope, Stance stance = {});
  Term everything_in(const Json& node, Scope& scope);
  Term column(const Json& node, const Scope& scope);
  Term call(const Json& node, Scope& scope, Stance stance);
  void fold(const std::string& name, const Json& children, const std::vector<Term>& arguments, Term& term);
  Term operation(const Json& node, Scope& scope, Stance stance);
  Term comparison(const Json& node, Scope& scope, Stance stance);
  Term conjunction(const Json& node, Scope& scope, Stance stance);
  Term choice(const Json& node, Scope& scope);
  Term subquery(const Json& node, Scope& scope);
  Term compare(const Term& subject, const Json& other, Scope& scope, Condition condition);

  /// Where `node` stands, if the statement has `spelling` there but for case.
  [[nodiscard]] std::optional<Span> span_of(const Json& node, const std::string& spelling) const;

  const std::string& sql_;
  const std::vector<table::Table>& tables_;
  int depth_ = 0;
};

}  // namespace sleuth::engine::outlining
