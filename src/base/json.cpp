#include "base/json.hpp"

#include <algorithm>
#include <format>

namespace sleuth::base {
namespace {

// JSON lets DEL and the C1 controls stand raw, but a terminal may obey them.
void write_terminal_safe(std::string_view json_text, std::string& out) {
  for (std::size_t i = 0; i < json_text.size(); ++i) {
    const auto byte = static_cast<unsigned char>(json_text[i]);
    if (byte == 0x7F) {
      out += "\\u007f";
    } else if (byte == 0xC2 && i + 1 < json_text.size() && static_cast<unsigned char>(json_text[i + 1]) < 0xA0) {
      out += std::format("\\u{:04x}", static_cast<unsigned char>(json_text[++i]));
    } else {
      out += json_text[i];
    }
  }
}

void write_scalar(const Json& value, std::string& out) {
  if (value.is_binary()) {
    const auto& bytes = value.get_binary();
    write_terminal_safe({reinterpret_cast<const char*>(bytes.data()), bytes.size()}, out);
  } else {
    write_terminal_safe(value.dump(-1, ' ', false, Json::error_handler_t::replace), out);
  }
}

void write_value(const Json& value, bool pretty, std::size_t depth, std::string& out) {
  if (!value.is_structured()) return write_scalar(value, out);

  // A list of plain values, such as a row, reads best on one line.
  const bool indents =
      pretty && !value.empty() && (value.is_object() || std::ranges::any_of(value, &Json::is_structured));
  const auto new_line = [&](std::size_t level) {
    if (indents) out.append("\n").append(2 * level, ' ');
  };
  out += value.is_object() ? '{' : '[';
  for (auto item = value.begin(); item != value.end(); ++item) {
    if (item != value.begin()) out += pretty && !indents ? ", " : ",";
    new_line(depth + 1);
    if (value.is_object()) {
      write_scalar(item.key(), out);
      out += pretty ? ": " : ":";
    }
    write_value(*item, pretty, depth + 1, out);
  }
  new_line(depth);
  out += value.is_object() ? '}' : ']';
}

}  // namespace

Json verbatim(std::string_view json_text) {
  return Json::binary(std::vector<std::uint8_t>(json_text.begin(), json_text.end()));
}

std::string dump(const Json& value, bool pretty) {
  std::string out;
  write_value(value, pretty, 0, out);
  return out;
}

}  // namespace sleuth::base
