#pragma once

#include "ops/operation.hpp"

namespace sleuth::ops {

Operation describe_tool();
Operation sample_tool();
Operation count_tool();
Operation profile_tool();
Operation distinct_tool();
Operation aggregate_tool();
Operation filter_tool();
Operation find_duplicates_tool();
Operation query_tool();

}  // namespace sleuth::ops
