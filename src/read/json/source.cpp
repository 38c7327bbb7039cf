#include "read/json/source.hpp"

#include <simdjson.h>

#include <algorithm>
#include <format>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"
#include "infer/number.hpp"
#include "infer/words.hpp"
#include "read/cell_store.hpp"
#include "read/input/encoding.hpp"
#include "read/input/window.hpp"
#include "read/json/keys.hpp"
#include "read/json/outline.hpp"
#include "read/json/pattern.hpp"
#include "read/json/reshape.hpp"
#include "read/limits.hpp"
#include "table/values.hpp"

namespace sleuth::read::json {
namespace {

using infer::Origin;
using simdjson::ondemand::value;

constexpr std::size_t longest_path = 4096;

class JsonSource final : public Source {
 public:
  JsonSource(Bytes bytes, Run records) : text(std::move(bytes)), run(std::move(records)) {}

  [[nodiscard]] std::size_t block_count() const override { return run.bounds.size() - 1; }
  [[nodiscard]] std::unique_ptr<Batch> batch() override;
  [[nodiscard]] std::uint64_t line_at(std::uint64_t position) const override { return text.line_at(position); }

  Bytes text;
  Run run;
};

/// A value's text, or the first character of an object or list.
std::string_view token_of(value& item) {
  std::string_view token = item.raw_json_token();
  while (!token.empty() && token.back() <= ' ' && token.back() > 0) token.remove_suffix(1);
  if (token.empty()) throw simdjson::simdjson_error(simdjson::TAPE_ERROR);
  return token;
}

/// Python writes NaN, though JSON has no such value.
bool is_null(std::string_view token) { return token == "null" || token == "NaN"; }
bool is_boolean(std::string_view token) { return token == "true" || token == "false"; }

void require_number(std::string_view token) {
  if ((infer::is_digit(token.back()) && std::ranges::all_of(token, may_be_in_number)) || token == "Infinity" ||
      token == "-Infinity")
    return;
  throw simdjson::simdjson_error(simdjson::TAPE_ERROR);
}

/// The kind of list that can hold the items of both.
Origin common_list(Origin left, Origin right) {
  if (left == right || right == Origin::empty_list) return left;
  if (left == Origin::empty_list) return right;
  return std::min(left, right) == Origin::integer_list ? std::max(left, right) : Origin::text_list;
}

class JsonBatch final : public CellStore {
 public:
  explicit JsonBatch(const JsonSource& source) : source_(source), window_(source.text) {}

  void load(std::size_t block) override {
    if (std::exchange(loaded_, ~0UZ) != block) {
      clear();
      keys_.clear();
      pattern_.forget();
      const std::string_view text = read(block);
      require_utf8(text, source_.text);
      has_escapes_ = text.contains('\\');
      split(text);
      if (!names().empty()) add_column(names().size() - 1);
    }
    loaded_ = block;
  }

  [[nodiscard]] std::span<const std::string> names() const override { return keys_.names(); }

 private:
  [[nodiscard]] std::string place() const { return source_.text.place(position(rows() - 1)); }

  std::string_view read_up_to(std::size_t size) {
    static_assert(Window::padding >= simdjson::SIMDJSON_PADDING);
    return held_ = window_.view(origin_, size).substr(0, source_.text.size() - origin_);
  }

  std::string_view read(std::size_t block) {
    const Run& run = source_.run;
    const bool starts_anywhere = run.is_lines && block > 0;
    origin_ = run.bounds[block] - (starts_anywhere ? 1 : 0);
    const std::size_t size = run.bounds[block + 1] - origin_;
    std::string_view text = read_up_to(size);
    if (!run.is_lines) return text;
    const std::size_t start = starts_anywhere ? std::min(text.find('\n'), size - 1) + 1 : 0;
    if (start == size) return {};
    std::size_t end = text.find('\n', size - 1);
    for (; end == std::string_view::npos && origin_ + held_.size() < source_.text.size();
         end = text.find('\n', size - 1)) {
      if (held_.size() - size > limits::row_bytes) throw limits::row_too_long(source_.text.place(origin_ + size));
      text = read_up_to(2 * held_.size() - size + 4096);
    }
    return text.substr(0, end).substr(start);
  }

  void split(std::string_view text) {
    const auto is_between_records = [](char c) { return c == '\n' || c == ' ' || c == ',' || c == '\r' || c == '\t'; };
    for (;;) {
      text = {std::ranges::find_if_not(text, is_between_records), text.end()};
      if (text.empty()) return;
      const std::string_view record = text.substr(0, source_.run.is_lines ? text.find('\n') : value_size(text));
      add_row(origin_ + static_cast<std::uint64_t>(text.begin() - held_.begin()));
      try {
        add_record(record);
      } catch (const simdjson::simdjson_error&) {
        const bool is_cut_off =
            position(rows() - 1) + record.size() == source_.text.size() && value_size(record) == std::string_view::npos;
        throw is_cut_off ? base::Error(place() + ": the JSON is cut off", "get or save the file again")
                         : base::Error(place() + ": the record is not valid JSON", "mend it, or remove it");
      }
      text.remove_prefix(record.size());
    }
  }

  void add_record(std::string_view record) {
    if (pattern_.matches(record, [&](std::size_t column, const Cell& cell) { set(column, cell); })) return;
    const bool is_bare = !record.starts_with('{') && (!record.starts_with('[') || source_.names_cells);
    if (record.empty() || (is_bare && source_.run.first == '{' && record != "null"))
      throw simdjson::simdjson_error(simdjson::TAPE_ERROR);
    if (is_bare)
      record =
          keep(std::format("[{}]{:{}}", record, "", simdjson::SIMDJSON_PADDING)).text().substr(0, record.size() + 2);
    record_ = record;
    simdjson::ondemand::document document = parser_.iterate(record, record.size() + simdjson::SIMDJSON_PADDING);
    if (record.starts_with('{') && source_.names_cells) {
      pattern_.start(record);
      add_object(document.get_object(), keys_.root(), 1);
    } else {
      add_items(document.get_array());
    }
    if (!document.at_end()) throw simdjson::simdjson_error(simdjson::TRAILING_CONTENT);
  }

  /// A record that is a list is a row of cells; one that is a bare value has been wrapped in a list.
  void add_items(simdjson::ondemand::array items) {
    std::size_t column = 0;
    for (value item : items) {
      const Cell cell = cell_of(item, token_of(item), 1);
      if (column >= limits::columns) throw limits::too_many_columns(place());
      if (!cell.empty()) set(source_.names_cells ? keys_.column_of(bare_value()) : column, cell);
      ++column;
    }
  }

  Keys::Node& bare_value() {
    const auto found = keys_.root().children.find("value");
    return found != keys_.root().children.end() ? *found->second : keys_.add(keys_.root(), "value", "value");
  }

  void check_depth(std::size_t depth) const {
    if (depth <= limits::nesting) return;
    throw base::Error(
        std::format("{}: the JSON is nested more than {} deep, the most that sleuth reads", place(), limits::nesting),
        "flatten the records first");
  }

  Keys::Node& find_key(Keys::Node& parent, simdjson::ondemand::field& field) {
    const std::string_view written = field.escaped_key();
    if (const auto found = parent.children.find(written); found != parent.children.end()) return *found->second;
    if (keys_.count() >= 2 * limits::columns) throw limits::too_many_columns(place());
    if (parent.path.size() + written.size() > longest_path) {
      throw base::Error(std::format("{}: a key is longer than {} bytes", place(), longest_path),
                        "keep values out of the keys");
    }
    return keys_.add(parent, written, field.unescaped_key(true).value());
  }

  void add_object(simdjson::ondemand::object object, Keys::Node& parent, std::size_t depth) {
    check_depth(depth);
    Keys::Node** expected = &parent.first_child;
    for (simdjson::ondemand::field field : object) {
      if (*expected == nullptr || (*expected)->written != field.escaped_key()) *expected = &find_key(parent, field);
      Keys::Node& node = **expected;
      expected = &node.next;
      value& item = field.value();
      const std::string_view token = token_of(item);
      if (token[0] == '{') {
        add_object(item.get_object(), node, depth + 1);
        continue;
      }
      const std::size_t column = keys_.column_of(node);
      pattern_.add(token, column);
      if (const Cell cell = cell_of(item, token, depth); !cell.empty()) set(column, cell);
    }
  }

  Cell cell_of(value& item, std::string_view token, std::size_t depth) {
    const auto size = static_cast<std::uint32_t>(token.size());
    if (token[0] == '"') {
      if (has_escapes_ && token.contains('\\')) return keep(item.get_string(true).value());
      [[maybe_unused]] const auto consumed = item.get_raw_json_string().value();
      return {token.data() + 1, size - 2};
    }
    if (token[0] == '[' || token[0] == '{') {
      const Origin origin = token[0] == '[' ? check_list(item.get_array(), depth + 1) : check_item(item, depth);
      const std::string_view rest(token.begin(), record_.end());
      return keep(minified(rest.substr(0, value_size(rest))), token[0] == '[' ? origin : Origin::text);
    }
    if (is_null(token)) return {};
    if (is_boolean(token)) return {token.begin(), size};
    require_number(token);
    return {token.begin(), size, Origin::number};
  }

  std::string_view minified(std::string_view text) {
    std::size_t size = 0;
    char* out = table::room_for(minified_, text.size() + simdjson::SIMDJSON_PADDING).data();
    if (const auto error = simdjson::minify(text.data(), text.size(), out, size)) throw simdjson::simdjson_error(error);
    return {out, size};
  }

  // The engine parses a list's text later, so all of it must be valid. These return the kind of list that can hold it.

  Origin check_list(simdjson::ondemand::array items, std::size_t depth) {
    check_depth(depth);
    Origin origin = Origin::empty_list;
    for (value item : items) origin = common_list(origin, check_item(item, depth));
    return origin;
  }

  Origin check_item(value& item, std::size_t depth) {
    const std::string_view token = token_of(item);
    if (token[0] == '[') {
      check_list(item.get_array(), depth + 1);
    } else if (token[0] == '{') {
      check_depth(depth + 1);
      for (simdjson::ondemand::field field : item.get_object()) {
        [[maybe_unused]] const std::string_view key = field.unescaped_key();
        check_item(field.value(), depth + 1);
      }
    } else if (token[0] == '"') {
      [[maybe_unused]] const std::string_view text = item.get_string();
    } else {
      return check_scalar(item, token);
    }
    return Origin::text_list;
  }

  static Origin check_scalar(value& item, std::string_view token) {
    if (token == "null") return Origin::empty_list;
    if (is_boolean(token)) return Origin::boolean_list;
    if (token == "NaN" || token == "Infinity" || token == "-Infinity") return Origin::real_list;
    [[maybe_unused]] const double checked = item.get_double();
    const auto number = infer::parse_number(token, '.');
    if (number && number->is_code) return Origin::text_list;
    return number && number->scaled(0) ? Origin::integer_list : Origin::real_list;
  }

  const JsonSource& source_;
  Window window_;
  std::string_view held_;
  std::uint64_t origin_ = 0;  // Of what is held, in the file.
  std::size_t loaded_ = ~0UZ;
  simdjson::ondemand::parser parser_;
  bool has_escapes_ = false;
  std::string_view record_;
  std::vector<char> minified_;
  Keys keys_;
  Pattern pattern_;
};

std::unique_ptr<Batch> JsonSource::batch() { return std::make_unique<JsonBatch>(*this); }

}  // namespace

std::vector<std::shared_ptr<Source>> open(const Bytes& text, const std::stop_token& stop, std::size_t block_size) {
  std::vector<std::shared_ptr<Source>> sources;
  for (const Run& run : outline(text, block_size, stop)) {
    if (const auto reshaped = run.form != Run::Form::records ? as_records(text) : std::nullopt) {
      sources = open(reshaped->records, stop, block_size);
      sources[0]->note(reshaped->note);
      break;
    }
    if (run.form == Run::Form::table_in_object) {
      throw base::Error(text.name() + " holds one JSON object, not a list of records",
                        "save it with one object for each row, as pandas does with orient=\"records\"");
    }
    const auto& source = sources.emplace_back(std::make_shared<JsonSource>(text, run));
    source->name = text.name();
    source->sheet = run.key;
    source->format = run.is_list ? "json" : "jsonl";
    source->size = run.bounds.back() - run.bounds.front();
    source->names_cells = run.first != '[';
    if (!run.key.empty())
      source->note(std::format("the rows are the list \"{}\"; keys beside it were not read", base::printable(run.key)));
  }
  return sources;
}

}  // namespace sleuth::read::json
