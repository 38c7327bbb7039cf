// What `read_totals` needs of keys.cpp.
#pragma once

#include "plan/build/draft.hpp"

namespace sleuth::plan {

inline const Cues list_joiners{Cue::and_, Cue::comma, Cue::versus};

void add_key(Draft& draft, Clause& clause);
/// One that stands beside a figure: "region and total revenue".
void add_paired_key(Draft& draft, Clause& noun);
/// "The name and the budget of the department with the most staff".
bool take_attribute_of_key(Draft& draft, Clause& noun);
/// Makes a noun that is no measure a key, a count, or a name for the rows.
void place_entity(Draft& draft, Clause& noun);

}  // namespace sleuth::plan
