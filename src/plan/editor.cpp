#include "plan/editor.hpp"

#include <algorithm>
#include <functional>

namespace sleuth::plan {
namespace {

using Kind = Clause::Kind;
using Test = std::function<bool(const Clause&)>;

const Cues charts{Cue::chart, Cue::bar, Cue::line, Cue::scatter, Cue::pie};
const Cues directions{Cue::ascending, Cue::descending, Cue::alphabetical, Cue::chronological};

class Editor {
 public:
  Editor(Clauses last, const Catalog& catalog, Edit edit) : clauses_(std::move(last)), catalog_(catalog), edit_(edit) {
    // `used` marks what the follow-up brought, so that it does not replace itself.
    clauses_.pop_back();
    if (edit.drops_dates) remove([](const Clause& old) { return old.kind == Kind::stretch; });
  }

  void apply(Clause clause) {
    clause.lead.remove({Cue::what, Cue::anaphor});
    const bool is_basis = clause.kind == Kind::grouping && is_figure(clause);
    if (clause.kind == Kind::condition || clause.kind == Kind::stretch) {
      narrow(std::move(clause));
    } else if (clause.kind == Kind::noun && clause.lead.has(Cue::all) && find_condition_on(clause.expr) != nullptr) {
      remove(
          [&](const Clause& old) { return old.kind == Kind::condition && includes(nodes_of(old.expr), clause.expr); });
    } else if (is_figure(clause) && (clause.kind == Kind::noun || clause.kind == Kind::quantity ||
                                     (is_basis && find(Kind::extreme) != nullptr))) {
      measure(std::move(clause));
    } else if (clause.kind == Kind::grouping) {
      group(std::move(clause));
    } else if (clause.kind == Kind::extreme && edit_.replaces && !clause.expr && clause.count == 0 &&
               clause.text.starts_with('m') && clause.cue != Cue::most && find(Kind::extreme) == nullptr) {
      summarise(clause.descending ? Op::maximum : Op::minimum);
    } else if (clause.kind == Kind::extreme) {
      rank(std::move(clause));
    } else if (clause.kind == Kind::noun) {
      name(std::move(clause));
    } else if (clause.cue == Cue::combined && is_totalled()) {
      remove([&](const Clause& old) { return is_key(old); });
    } else if (clause.cue == Cue::on_average || clause.cue == Cue::combined) {
      summarise(clause.cue == Cue::on_average ? Op::average : Op::sum);
    } else if (clause.cue != Cue::only && clause.cue != Cue::instead) {
      const Cues rivals = charts.has(clause.cue) ? charts : directions.has(clause.cue) ? directions : Cues();
      remove([&](const Clause& old) {
        return old.marks(rivals) ||
               (clause.kind == Kind::sort && clause.expr && (old.kind == Kind::sort || old.marks(directions)));
      });
      append(std::move(clause));
    }
  }

  Clauses finish() {
    for (Clause& clause : clauses_) clause.used = false;
    clauses_.push_back({.kind = Kind::end});
    return std::move(clauses_);
  }

 private:
  [[nodiscard]] bool is_figure(const Clause& clause) const {
    return clause.expr && clause.kind != Kind::condition &&
           (aggregates(clause.expr) || catalog_.is_measure(clause.expr));
  }
  [[nodiscard]] bool is_key(const Clause& clause) const { return clause.kind == Kind::grouping && !is_figure(clause); }

  Clause* find(const Test& test) {
    const auto found = std::ranges::find_if(clauses_, [&](const Clause& old) { return !old.used && test(old); });
    return found == clauses_.end() ? nullptr : &*found;
  }
  Clause* find(Kind kind) {
    return find([kind](const Clause& old) { return old.kind == kind; });
  }
  Clause* find_condition_on(const Expr& column) {
    return find([&](const Clause& old) { return old.kind == Kind::condition && includes(nodes_of(old.expr), column); });
  }
  // Then "in total" takes the groups together.
  bool is_totalled() {
    return find([&](const Clause& old) { return is_figure(old) && old.expr->op >= Op::average; }) == nullptr;
  }
  // What the last question ranked.
  Clause* subject() {
    return find(Kind::extreme) == nullptr ? nullptr : find([&](const Clause& old) {
      return old.kind == Kind::noun && !old.attached && !old.verb && !is_figure(old);
    });
  }

  void append(Clause clause) {
    clause.used = true;
    clauses_.push_back(std::move(clause));
  }

  // A denial goes with what it denies.
  void remove(const Test& test) {
    for (std::size_t at = clauses_.size(); at-- > 0;) {
      if (clauses_[at].used || !test(clauses_[at])) continue;
      const bool is_denied = at > 0 && clauses_[at - 1].marks({Cue::not_, Cue::none});
      clauses_.erase(clauses_.begin() + static_cast<long>(is_denied ? at - 1 : at),
                     clauses_.begin() + static_cast<long>(at + 1));
      at -= is_denied ? 1 : 0;
    }
  }

  // "And York too" after "in Leeds" is both, and so is "and York" after "excluding Leeds".
  bool extend(const Clause& clause) {
    if (clause.kind != Kind::condition || clause.expr->op != Op::one_of || edit_.compares) return false;
    Clause* old = find_condition_on(clause.expr->args[0]);
    if (old == nullptr || old->expr->op != Op::one_of) return false;
    const bool was_denied = old != clauses_.data() && (old - 1)->marks(Cue::not_);
    if (was_denied ? !edit_.only_joins : !edit_.adds) return false;
    Exprs args = old->expr->args;
    for (const Expr& value : std::span(clause.expr->args).subspan(1)) add_new(args, value);
    old->expr = with_args(old->expr, std::move(args));
    return true;
  }

  // "Until September" after "since June".
  bool close_stretch(const Clause& clause) {
    Clause* old = clause.kind == Kind::stretch ? find(Kind::stretch) : nullptr;
    if (old == nullptr || old->stretch.last || clause.stretch.first || old->stretch.exclusive ||
        clause.stretch.exclusive)
      return false;
    old->stretch.last = clause.stretch.last;
    return true;
  }

  void narrow(Clause clause) {
    const bool is_denied = !clauses_.empty() && clauses_.back().used && clauses_.back().cue == Cue::not_;
    // "What about March" after "in 2024" is March 2024.
    const Clause* year = find(
        [](const Clause& old) { return old.kind == Kind::stretch && old.stretch.first && old.stretch.first->year; });
    for (auto* end : {&clause.stretch.first, &clause.stretch.last}) {
      if (year != nullptr && *end && (*end)->kind == Moment::Kind::named && !(*end)->year)
        (*end)->year = year->stretch.first->year;
    }
    if (!is_denied && (extend(clause) || close_stretch(clause))) return;
    // A second period or value that is set against the first, or added to it, stands beside it.
    const bool keeps_old = is_denied || edit_.compares || (edit_.adds && clause.kind == Kind::stretch);
    remove([&](const Clause& old) {
      if (old.kind != clause.kind || keeps_old) return false;
      return old.kind == Kind::stretch || (sole_column(old.expr) == sole_column(clause.expr) &&
                                           (old.expr->op == clause.expr->op || old.expr->op == Op::negate));
    });
    clause.attached = false;
    if (clauses_.empty() || !clauses_.back().used) clause.lead = edit_.compares ? Cue::versus : Cue::with;
    append(std::move(clause));
  }

  void measure(Clause clause) {
    Clause* old =
        edit_.adds ? nullptr : find([&](const Clause& one) { return is_figure(one) && one.kind != Kind::sort; });
    if (old == nullptr) {
      clause.kind = clause.kind == Kind::grouping ? Kind::noun : clause.kind;
      clause.lead = Cue::and_;
      append(std::move(clause));
      return;
    }
    // "What about profit" keeps the last question's average.
    const bool keeps_summary = !aggregates(clause.expr) && old->expr->op >= Op::sum && old->expr->op <= Op::deviation &&
                               old->expr->name.empty();
    old->expr = keeps_summary ? make(old->expr->op, {clause.expr}) : clause.expr;
    old->text = clause.text;
    old->verb = false;
    if (old->kind == Kind::noun || old->kind == Kind::quantity)
      old->kind = aggregates(old->expr) ? Kind::quantity : Kind::noun;
    remove([&](const Clause& other) { return other.kind == Kind::noun && other.verb && is_figure(other); });
  }

  void summarise(Op op) {
    Clause* old = find([&](const Clause& one) { return is_figure(one); });
    if (old == nullptr) return;
    old->expr = make(op, {is_aggregate(old->expr->op) && old->expr->op >= Op::sum ? old->expr->args[0] : old->expr});
    if (old->kind == Kind::noun) old->kind = Kind::quantity;
  }

  void group(Clause clause) {
    if (Clause* ranked = edit_.replaces ? subject() : nullptr;
        ranked != nullptr && find([&](const Clause& old) { return is_key(old); }) == nullptr) {
      ranked->expr = clause.expr;
      ranked->text = clause.text;
      return;
    }
    // "By due date instead" of by month is still by month.
    const Clause* periodic = find([&](const Clause& old) { return is_key(old) && old.expr->op == Op::period; });
    const ColumnFacts* date = catalog_.column(clause.expr);
    if (periodic != nullptr && date != nullptr && date->is(Role::date) && date->words != "date" && !edit_.adds)
      clause.expr = period_expr(clause.expr, periodic->expr->grain);
    const bool is_timed = catalog_.is_time(clause.expr);
    const bool has_time =
        is_timed && find([&](const Clause& old) { return is_key(old) && catalog_.is_time(old.expr); }) != nullptr;
    remove([&](const Clause& old) {
      return is_key(old) && (has_time ? catalog_.is_time(old.expr) && old.cue != Cue::growth : !edit_.adds);
    });
    append(std::move(clause));
  }

  void rank(Clause clause) {
    if (Clause* old = find(Kind::extreme)) {
      old->count = clause.count > 0 || clause.skip > 0 ? clause.count : old->count;
      old->skip = clause.skip;
      const bool is_positional = clause.cue == Cue::top || clause.cue == Cue::first;
      if (!is_positional || !old->is_degree) old->descending = clause.descending || clause.cue == Cue::first;
      if (!old->is_degree && !old->expr) old->cue = clause.cue;
      if (clause.expr) old->expr = clause.expr;
      return;
    }
    // The groups of the last question become what is ranked, by its figure.
    Clause* key = find([&](const Clause& old) { return is_key(old); });
    const bool has_sort = find(Kind::sort) != nullptr;
    if (key != nullptr) {
      key->kind = Kind::noun;
      key->cue = Cue::filler;
      key->attached = false;
      key->lead = Cue::which;
      if (Clause* counted = find([&](const Clause& old) {
            return old.kind == Kind::noun && old.plural && &old != key && !is_figure(old);
          })) {
        if (find([&](const Clause& old) { return is_figure(old); }) == nullptr)
          *counted = {.kind = Kind::quantity, .expr = make(Op::count, {counted->expr})};
      }
      std::rotate(clauses_.begin(), clauses_.begin() + (key - clauses_.data()),
                  clauses_.begin() + (key - clauses_.data()) + 1);
    }
    if (has_sort && (clause.cue == Cue::top || clause.cue == Cue::first))
      clause.descending =
          find([](const Clause& old) { return old.cue == Cue::descending || old.cue == Cue::rank; }) != nullptr;
    if (clause.cue == Cue::first) clause.cue = Cue::top;
    clause.lead = Cue::has;
    append(std::move(clause));
  }

  void name(Clause clause) {
    const auto is_same = [&](const Clause& old) { return old.expr && includes(nodes_of(old.expr), clause.expr); };
    const bool is_described = !clauses_.empty() && clauses_.back().used && clauses_.back().kind == Kind::condition;
    if (std::ranges::any_of(clauses_, is_same) ||
        (is_described && (clause.expr->op == Op::rows || clause.expr->op == Op::some_rows)))
      return;
    if (!edit_.adds && (subject() != nullptr || find([&](const Clause& old) { return is_key(old); }) != nullptr)) {
      edit_.replaces = true;
      clause.kind = Kind::grouping;
      clause.cue = Cue::by;
      group(std::move(clause));
      return;
    }
    clause.lead = Cue::and_;
    append(std::move(clause));
  }

  Clauses clauses_;
  const Catalog& catalog_;
  Edit edit_;
};

}  // namespace

Clauses edited(const Clauses& last, const Clauses& next, const Catalog& catalog, Edit edit) {
  Editor editor(last, catalog, edit);
  for (const Clause& clause : std::span(next).first(next.size() - 1)) editor.apply(clause);
  return editor.finish();
}

}  // namespace sleuth::plan
