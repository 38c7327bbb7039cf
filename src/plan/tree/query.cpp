#include "plan/tree/query.hpp"

namespace sleuth::plan {

Exprs Query::expressions() const {
  Exprs all = outputs;
  for (const Exprs* part : {&keys, &having, &filters}) all.append_range(*part);
  for (const Order& entry : order) {
    if (entry.by) all.push_back(entry.by);
  }
  if (cut) all.append_range(cut->within);
  if (once_per) all.push_back(once_per);
  return all;
}

void Query::rewrite_figures(const std::function<Expr(const Expr&)>& change) {
  for (Exprs* part : {&outputs, &having, &filters}) {
    for (Expr& expr : *part) expr = rewrite(expr, change);
  }
  for (Order& entry : order) entry.by = entry.by ? rewrite(entry.by, change) : nullptr;
}

}  // namespace sleuth::plan
