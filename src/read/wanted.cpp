#include "read/wanted.hpp"

#include <format>

#include "base/text.hpp"

namespace sleuth::read {
namespace {

std::string delimited(std::string_view words) { return std::format("_{}_", words); }

}  // namespace

Wanted::Wanted(std::string_view names, std::string_view conditions)
    : text_(std::format("{} {}", names, conditions)),
      words_(delimited(base::snake_case(text_))),
      condition_words_(delimited(base::snake_case(conditions))) {
  // COLUMNS(*) and #2 pick columns without naming them.
  is_all_ = condition_words_.contains(delimited("columns")) || conditions.contains('#');
}

bool Wanted::includes(std::string_view name, std::string_view header) const {
  return is_all_ || words_.contains(delimited(name)) || text_.contains(header);
}

Wanted Wanted::of_table(std::string_view name) const {
  return condition_words_.contains(delimited(name)) ? Wanted() : *this;
}

Wanted Wanted::with(std::string_view name) const {
  Wanted more = *this;
  more.words_ += delimited(name);
  return more;
}

}  // namespace sleuth::read
