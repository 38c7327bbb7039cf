#include "infer/shape.hpp"

#include "infer/moment.hpp"
#include "infer/number.hpp"
#include "infer/words.hpp"

namespace sleuth::infer {

Shape shape_of(std::string_view text) {
  text = trimmed(text);
  if (text.empty()) return Shape::empty;
  if (parse_number(text, '.') || parse_number(text, ',')) return Shape::number;
  if (is_missing_marker(text)) return Shape::marker;
  if (parse_moment(text)) return Shape::moment;
  return parse_boolean(text) ? Shape::boolean : Shape::text;
}

}  // namespace sleuth::infer
