// A query in the making, and the stages that make it. Each stage takes the clauses that it understands.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "plan/build/build.hpp"

namespace sleuth::plan {

using Kind = Clause::Kind;

struct Draft {
  const Catalog& catalog;
  Probes& probes;
  Day today;
  Clauses clauses;
  std::size_t choice = 0;  // Which way to go at the fork.

  Query query;
  int cost = 0;
  std::size_t choices = 1;
  std::size_t home = 0;              // The table of finest grain that the question mentions.
  std::vector<std::size_t> context;  // Tables that were named without being asked for.
  Exprs sides;                       // The conditions of "A against B".
  Cues joiners;                      // What stood between them.
  bool versus_explained = false;

  /// Stops with an ill-formed reading.
  [[noreturn]] void reject(std::string reason) const;
  /// Stops with an unsafe one.
  [[noreturn]] void decline(std::string reason) const;
  /// Stops for want of a join. Only a reading that is as cheap may answer instead.
  [[noreturn]] void lack_join();
  /// One of `count` ways to go on; the question is answered only if all of them agree.
  std::size_t fork(std::size_t count);
  void assume(std::string sentence);

  [[nodiscard]] bool has(Cues markers) const;
  [[nodiscard]] bool has(Kind kind) const;
  /// Uses up these markers, and tells whether there was one.
  bool take(Cues markers);
  /// The unused clauses of a kind. The pointers last until a clause is added.
  [[nodiscard]] std::vector<Clause*> all(Kind kind);
  /// The first unused clause of a kind that passes the test, or null.
  [[nodiscard]] Clause* first(Kind kind, const std::function<bool(const Clause&)>& test);
  [[nodiscard]] const Clause* before(const Clause& clause) const { return index(clause) == 0 ? nullptr : &clause - 1; }
  [[nodiscard]] const Clause& after(const Clause& clause) const { return clauses.at(index(clause) + 1); }
  /// Whether an unused noun is a measure.
  [[nodiscard]] bool has_measure() const;
  [[nodiscard]] bool is_drawn() const { return query.drawing != Drawing::unsaid; }
  [[nodiscard]] Expr row_count() const { return make(Op::count, {rows_expr(home)}); }
  [[nodiscard]] std::size_t index(const Clause& clause) const {
    return static_cast<std::size_t>(&clause - clauses.data());
  }
  /// The glue from the clause after `first` up to and with `last`.
  [[nodiscard]] Cues glue(std::size_t first, std::size_t last) const;

  /// Whether it is something that has rows, as a table's row or a customer has, and not a number or a flag.
  [[nodiscard]] bool is_entity(const Expr& expr) const;
  /// Whether it is the price of one, in a table whose rows have a quantity.
  [[nodiscard]] bool is_unit_price(const Expr& expr) const;
  /// A table's columns that tell how many were sold or are in stock.
  [[nodiscard]] Exprs quantities_of(std::size_t table) const;
  /// Whether the question has a verb such as "bought" or "sell".
  [[nodiscard]] bool speaks_of_trade() const;
  /// An entity with many rows each: a customer in a table of orders.
  [[nodiscard]] bool repeats(const Expr& entity) const;
  /// The entity that a clause lists or counts, or null.
  [[nodiscard]] Expr entity_of(const Clause& clause) const;
  /// The nearest clause before `at` that has an entity: the "customers" of "customers with no orders".
  [[nodiscard]] Clause* owner(std::size_t at);
  /// The columns that tell one of an entity from another, the most readable first.
  [[nodiscard]] Exprs identity(const Clause& clause, const Expr& entity) const;
  /// Whether each of an entity has one value of all that `expr` reads.
  [[nodiscard]] bool settles(const Expr& entity, const Expr& expr) const;
  /// A measure's total, or its average where it does not add up; an entity's count; an aggregate as it is.
  [[nodiscard]] Expr summarised(const Expr& expr) const;
  /// What "how much" and "the biggest" refer to. Rejects if the table has none.
  [[nodiscard]] Expr main_measure(std::size_t table) const;
  /// Whether the query reads this column or table so far.
  [[nodiscard]] bool reads(const Expr& expr) const;
  [[nodiscard]] std::string words(const Expr& expr) const;
  /// The tables that the question's words are about.
  [[nodiscard]] std::vector<std::size_t> mentioned_tables() const;
  /// How many rows a query gives.
  [[nodiscard]] std::uint64_t rows_in(const Query& probe) const;
  /// How many different values it has among the rows that the query's filters leave.
  [[nodiscard]] std::uint64_t values_met(const Expr& expr) const;
};

/// Chooses the home table, fills in "records", "who" and "how much", and prices how well the tables hang together.
void anchor(Draft& draft);
/// Gives each stretch and grain its date column, and turns stretches into conditions.
void place_times(Draft& draft);
/// Gives each bare "over 100" its column, and converts units.
void settle_thresholds(Draft& draft);
/// Decides what each count counts, and which modifiers belong to one quantity only.
void settle_counts(Draft& draft);
/// "The highest price" with nothing to rank is a maximum.
void demote_extremes(Draft& draft);
/// A ranking of one table's rows, with a total of another's, picks the rows to add up.
void pick_leader(Draft& draft);
/// Joins conditions by "or", and finds the sides of a contrast.
void join_conditions(Draft& draft);
/// "Only" and "both", which are about all of an entity's rows.
void apply_quantifiers(Draft& draft);
/// "Not", "no" and "never"; and "with a", which denies a blank.
void apply_denials(Draft& draft);
/// Conditions on an entity's total or count.
void apply_group_conditions(Draft& draft);
void read_shares(Draft& draft);
/// The difference or growth between two sides.
void read_contrasts(Draft& draft);
/// "Average orders per customer".
void read_averages_per(Draft& draft);
void read_ranking(Draft& draft);
/// Scatter plots, histograms and duplicates.
void read_pictures(Draft& draft);
/// Runs one of the next two.
void read_outputs(Draft& draft);
void read_totals(Draft& draft);
void read_listing(Draft& draft);
/// Shares of the total, growth from period to period, and running totals.
void read_series(Draft& draft);
void read_order(Draft& draft);
/// Chooses the table to read, so that no join repeats what is added up.
void settle_joins(Draft& draft);
/// Shows spending and refunds by their size, where they are stored as negative.
void mend_signs(Draft& draft);
/// Keeps income and spending apart, where a column tells which each row is.
void mend_directions(Draft& draft);
/// Rejects a query that leaves out a part of the question.
void check_asked(Draft& draft);
/// Declines where another date could be the one meant.
void check_dates(Draft& draft);
/// These decline what rests on an id or a join that is not the one meant.
void check_roles(Draft& draft);
void check_borrowing(Draft& draft);
/// These decline counts of rows that are not what was asked about.
void check_things(Draft& draft);
void check_grain(Draft& draft);
/// Mends or declines sums of snapshots and of repeated attributes.
void check_meaning(Draft& draft);
/// Rejects a query that would not run. It goes before the checks that rely on that, and again after those that mend.
void check_form(Draft& draft);
/// These reject queries that run, but that no one would ask for: the marks of a misread word.
void check_groups(Draft& draft);
void check_sense(Draft& draft);
/// These stop where a word would be dropped, or given to the wrong noun: before the query is made, and after.
void check_wording(Draft& draft);
void check_faithful(Draft& draft);
/// These decline where what the cells hold, or which rows there are, makes a sound query give a wrong answer.
void check_cells(Draft& draft);
void check_extra_rows(Draft& draft);
void check_contents(Draft& draft);

/// The subject that an extreme ranks, or null.
[[nodiscard]] Clause* subject_of(Draft& draft, const Clause& extreme);
/// The grouping that an extreme with no subject ranks, as in "the highest average by subject", or null.
[[nodiscard]] Clause* grouping_as_subject(Draft& draft, const Clause& extreme);
/// What to rank by: the extreme's own measure, one that stands elsewhere in the question, or else null.
[[nodiscard]] Expr told_basis(Draft& draft, const Clause& extreme, const Clause* subject);
/// What "top", "first" or "the most" ranks by when no measure is named.
[[nodiscard]] Expr implied_basis(Draft& draft, const Clause& extreme, const Clause& subject);
/// What "the highest X" of a group is, where X is of each row.
[[nodiscard]] Expr group_figure(Draft& draft, const Clause& extreme, const Expr& subject, const Expr& basis);
/// Turns "best" and "worst" round where less of the measure is better, and declines where that is not plain.
void settle_merit(Draft& draft, Clause& extreme, const Expr& basis);

/// The date that the stretch or grain at `at` is of. `last_told` is the latest that the question named.
[[nodiscard]] ColumnId choose_date(Draft& draft, std::size_t at, std::optional<ColumnId>& last_told);
/// Declines a period that may be of rows' whole spans, and not of this date that starts them.
void check_not_span(Draft& draft, const ColumnFacts& date);
/// Declines a count of rows of which each stands for many things, or many for one.
void check_rows_are_things(Draft& draft, const Clause& clause, const Expr& counted);
[[nodiscard]] bool speaks_of_spending(const Draft& draft);
[[nodiscard]] bool speaks_of_income(const Draft& draft);
/// Fills in what a clause asks for, if it is "who", "when", "where" or "how much".
void read_question_word(Draft& draft, Clause& clause);
/// Rejects an adjective's own scale where the question names another.
void check_degree(Draft& draft, const Clause& extreme, const Expr& basis);
/// Declines the first or last among rows that only a year orders.
void check_years(Draft& draft, const Clause& extreme, const Expr& basis);
/// Declines "the last appointment" where some are still to come.
void check_not_ahead(Draft& draft, const Clause& extreme, const Expr& basis);
/// Rejects a count or an average of what can only be one row.
void check_one_row(Draft& draft);
/// Declines a rank or a chart place, whose highest may be its smallest number.
void check_scale(Draft& draft, const Expr& expr);
/// Declines a column whose different cells are not so many different things.
void check_distinct(Draft& draft, const Expr& expr);

/// Whether a filter leaves `column` one value.
[[nodiscard]] bool is_fixed(const Query& query, const Expr& column);
/// Whether a condition names one value of a column in which none repeats.
[[nodiscard]] bool picks_one_row(const Draft& draft, const Expr& condition);
/// Whether at least `count` rows of the query's table meet the filters.
[[nodiscard]] bool has_rows(Draft& draft, const Exprs& filters, std::size_t count);
/// Whether no row can meet both conditions, so that "and" cannot mean both at once.
[[nodiscard]] bool exclusive(const Expr& one, const Expr& other);
/// Whether `expr` reads a table that cannot be looked up from `table`.
[[nodiscard]] bool lies_beyond(const Draft& draft, std::size_t table, const Expr& expr);
/// Keeps those of `owner` for which the number of rows that meet `conditions` compares so with zero.
void require_rows(Draft& draft, Clause& owner, Op comparison, const Exprs& conditions);
/// `aggregate` over the rows related to a row of `table` that meet `conditions`; with no aggregate, whether any does.
[[nodiscard]] Expr related_rows(Draft& draft, std::size_t table, const Expr& aggregate, const Exprs& conditions);

}  // namespace sleuth::plan
