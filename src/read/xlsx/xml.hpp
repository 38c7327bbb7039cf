// Just enough XML for a workbook's parts: tags, attributes and text, with no document types or entities of their own.
// A sheet is cut into pieces that are read in parallel, which a parser of whole documents cannot do.
#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

#include "read/input/inflate.hpp"

namespace sleuth::read::xlsx {

/// Steps through the tags of a piece of XML. Names lose their prefixes. It stops at a tag that does not end.
class Xml {
 public:
  explicit Xml(std::string_view text) : rest_(text) {}

  bool next();

  [[nodiscard]] std::string_view name() const { return name_; }
  [[nodiscard]] bool opens(std::string_view name) const { return !is_end_ && name_ == name; }
  /// An empty element both opens and closes.
  [[nodiscard]] bool closes(std::string_view name) const { return (is_end_ || is_empty_) && name_ == name; }

  /// As written; empty if there is none.
  [[nodiscard]] std::string_view attribute(std::string_view name) const {
    for (std::size_t i = 0; i < attribute_count_; ++i) {
      if (attributes_[i].name == name) return attributes_[i].value;
    }
    return {};
  }

  /// The text after the tag that has just opened: a view of the XML or, if it had to be decoded, of `buffer`.
  std::string_view text(std::string& buffer);
  /// Reads to the end of the string `element` that has just opened, and appends its runs of text.
  void append_string(std::string_view element, std::string& out);

 private:
  struct Attribute {
    std::string_view name;
    std::string_view value;
  };

  bool read_tag();
  void skip_past(std::string_view end);

  std::string_view rest_;
  std::string_view name_;
  bool is_end_ = false;
  bool is_empty_ = false;
  std::array<Attribute, 16> attributes_;
  std::size_t attribute_count_ = 0;
};

/// `text` without XML's entities and a workbook's _x000D_ escapes.
[[nodiscard]] std::string decoded(std::string_view text);

/// Hands `use` a part of a workbook in pieces of valid UTF-8 of about `size`, none of which splits an `element`.
/// `place` names the part in errors.
void for_each_piece(Inflater& part, std::string_view element, std::size_t size, const std::string& place,
                    const std::function<void(std::string_view)>& use);

/// Digits as a number; `otherwise` for anything else.
[[nodiscard]] inline std::size_t to_index(std::string_view digits, std::size_t otherwise = 0) {
  std::size_t index = 0;
  for (const char c : digits) {
    if (c < '0' || c > '9') return otherwise;
    index = index * 10 + static_cast<std::size_t>(c - '0');
  }
  return digits.empty() || digits.size() > 9 ? otherwise : index;
}

}  // namespace sleuth::read::xlsx
