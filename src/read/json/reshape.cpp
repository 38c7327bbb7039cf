#include "read/json/reshape.hpp"

#include <algorithm>
#include <set>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "base/text.hpp"
#include "read/json/outline.hpp"
#include "read/limits.hpp"

namespace sleuth::read::json {
namespace {

/// Both as written. An item of a list has no key.
struct Member {
  std::string_view key;
  std::string_view value;
};
using Members = std::vector<Member>;

/// None for a scalar. Whatever is not valid is left for the parser to find.
Members members_of(std::string_view text) {
  Members members;
  if (!text.starts_with('{') && !text.starts_with('[')) return members;
  const bool has_keys = text[0] == '{';
  const auto take = [&] {
    text.remove_prefix(std::min(text.find_first_not_of(spaces, 1), text.size()));  // With the separator before it.
    const std::string_view value = text.substr(0, value_size(text));
    text.remove_prefix(std::min(text.find_first_not_of(spaces, value.size()), text.size()));
    return value;
  };
  while (text.size() > 1) {
    const std::string_view key = has_keys ? take() : "";
    if (const std::string_view value = take(); !value.empty()) members.push_back({key, value});
  }
  return members;
}

/// Records that are being written, without their braces.
class Records {
 public:
  void add(std::size_t row, std::string_view key, std::string_view value) {
    size_ += key.size() + value.size();
    if (is_too_large()) return;
    if (row >= rows_.size()) rows_.resize(row + 1);
    rows_[row].append(rows_[row].empty() ? "" : ",").append(key).append(":").append(value);
  }

  [[nodiscard]] std::optional<Reshaped> finish(const std::string& name, std::string note) const {
    if (is_too_large() || rows_.empty()) return std::nullopt;
    std::string text = "[";
    for (const std::string& row : rows_) text += '{' + row + "},\n";
    text.replace(text.size() - 2, 1, "]");
    table::ScratchFile copy(text.size());
    copy.append(text);
    return Reshaped{Bytes(copy, name), std::move(note)};
  }

 private:
  /// Each row repeats the keys, so long ones could multiply the size without bound.
  [[nodiscard]] bool is_too_large() const { return size_ > 8 * limits::row_bytes; }

  std::vector<std::string> rows_;
  std::size_t size_ = 0;
};

Members member_named(const Members& members, std::string_view quoted_key) {
  const auto found = std::ranges::find(members, quoted_key, &Member::key);
  return found == members.end() ? Members() : members_of(found->value);
}

/// Strings, numbers, booleans, lists or objects: how many of these kinds `members` hold.
std::size_t kinds_in(const Members& members) {
  std::set<char> kinds;
  for (const Member& member : members) {
    const char first = member.value[0];
    if (first != 'n') kinds.insert(first == 'f' ? 't' : std::string_view("\"t[{").contains(first) ? first : '0');
  }
  return kinds.size();
}

/// Whether the objects that `outer` holds are columns and not records: their keys count rows, or each has one kind of
/// value and they differ in it.
bool are_columns(const Members& outer) {
  const Members first = members_of(outer[0].value);
  const auto is_counter = [](const Member& member) {
    return member.key.find_first_not_of("\"0123456789") == std::string_view::npos;
  };
  if (!first.empty() && std::ranges::all_of(first, is_counter)) return true;
  Members firsts;
  for (const Member& column : outer) {
    const Members cells = members_of(column.value);
    if (cells.empty() || cells[0].key != first[0].key || kinds_in(cells) > 1) return false;
    firsts.push_back(cells[0]);
  }
  return kinds_in(firsts) > 1;
}

std::string_view free_key(const Members& taken) {
  return std::ranges::contains(taken, R"("key")", &Member::key) ? R"("record key")" : R"("key")";
}

bool add_split(const Members& outer, Records& records) {
  const Members names = member_named(outer, R"("columns")");
  Members rows = member_named(outer, R"("data")");
  if (rows.empty()) rows = member_named(outer, R"("rows")");
  if (rows.empty() || !std::ranges::all_of(names, [](const Member& name) { return name.value[0] == '"'; }))
    return false;
  const Members index = member_named(outer, R"("index")");
  for (std::size_t row = 0; row < rows.size(); ++row) {
    const Members cells = members_of(rows[row].value);
    if (cells.size() != names.size()) return false;
    if (row < index.size() && index[row].value != std::to_string(row)) records.add(row, R"("index")", index[row].value);
    for (std::size_t column = 0; column < cells.size(); ++column)
      records.add(row, names[column].value, cells[column].value);
  }
  return true;
}

/// Keys that only count the rows from zero are dropped.
void add_columns(const Members& outer, Records& records) {
  std::unordered_map<std::string_view, std::size_t> rows;
  std::vector<std::string_view> keys;
  for (const Member& column : outer) {
    for (const Member& cell : members_of(column.value)) {
      if (!cell.key.empty() && rows.try_emplace(cell.key, rows.size()).second) keys.push_back(cell.key);
    }
  }
  const auto is_position = [&](std::string_view key) { return key == '"' + std::to_string(rows[key]) + '"'; };
  if (!std::ranges::all_of(keys, is_position)) {
    const std::string_view name = free_key(outer);
    for (const std::string_view key : keys) records.add(rows[key], name, key);
  }
  for (const Member& column : outer) {
    for (std::size_t row = 0; const Member& cell : members_of(column.value))
      records.add(cell.key.empty() ? row++ : rows[cell.key], column.key, cell.value);
  }
}

/// Refuses objects that have little in common, as the sections of a configuration do.
bool add_keyed(const Members& outer, Records& records) {
  const std::string_view name = free_key(members_of(outer[0].value));
  std::set<std::string_view> names;
  std::size_t cells = 0;
  for (std::size_t row = 0; row < outer.size(); ++row) {
    records.add(row, name, outer[row].key);
    for (const Member& cell : members_of(outer[row].value)) {
      records.add(row, cell.key, cell.value);
      names.insert(cell.key);
      ++cells;
    }
  }
  return 2 * cells >= 3 * names.size();
}

}  // namespace

std::optional<Reshaped> as_records(const Bytes& text) {
  if (text.size() > limits::row_bytes) return std::nullopt;
  const std::string all = text.read(0, text.size());
  const Members outer = members_of(base::trim(all));
  if (outer.size() < 2) return std::nullopt;
  const auto all_start_with = [&](char bracket) {
    return std::ranges::all_of(outer, [&](const Member& member) { return member.value[0] == bracket; });
  };
  Records records;
  if (std::ranges::contains(outer, R"("columns")", &Member::key)) {
    if (!add_split(outer, records)) return std::nullopt;
    return records.finish(text.name(), "the list \"columns\" names the cells of the rows; other keys were not read");
  }
  const auto size_of = [](const Member& member) { return members_of(member.value).size(); };
  const auto differ = [&](const Member& left, const Member& right) { return size_of(left) != size_of(right); };
  if (all_start_with('[') ? std::ranges::adjacent_find(outer, differ) == outer.end()
                          : all_start_with('{') && are_columns(outer)) {
    add_columns(outer, records);
    return records.finish(text.name(), "each key of the object was read as a column");
  }
  if (!all_start_with('{') || !add_keyed(outer, records)) return std::nullopt;
  return records.finish(text.name(), "each key of the object was read as a row");
}

}  // namespace sleuth::read::json
