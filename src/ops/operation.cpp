#include "ops/operation.hpp"

#include "base/tokens.hpp"
#include "ops/job.hpp"
#include "ops/tools.hpp"

namespace sleuth::ops {

const std::vector<Operation>& operations() {
  static const std::vector<Operation> all{describe_tool(), sample_tool(),          count_tool(),
                                          profile_tool(),  distinct_tool(),        aggregate_tool(),
                                          filter_tool(),   find_duplicates_tool(), query_tool()};
  return all;
}

base::Json perform(const Operation& operation, const card::Dataset& dataset, const Arguments& arguments,
                   const std::stop_token& stop) {
  Job job(dataset, arguments, stop);
  base::Json envelope = {{"op", operation.name}};
  envelope.update(operation.run(job));
  envelope.update(job.remarks());
  envelope["~tokens"] = 0;
  envelope["~tokens"] = base::estimate_tokens(base::dump(envelope));
  return envelope;
}

base::Json failure(const std::string& op, const base::Error& error) {
  return {{"op", op}, {"error", error.what()}, {"hint", error.hint}};
}

}  // namespace sleuth::ops
