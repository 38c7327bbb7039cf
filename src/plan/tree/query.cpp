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

}  // namespace sleuth::plan
