#include "table/record.hpp"

#include <cstring>
#include <tuple>
#include <type_traits>

#include "base/error.hpp"
#include "table/format.hpp"

namespace sleuth::table {
namespace {

// Bindings must name every member, so a new one cannot be forgotten here.
template <class Item>
auto members_of(Item& item) {
  using Plain = std::remove_const_t<Item>;
  if constexpr (std::is_same_v<Plain, Type>) {
    auto& [kind, scale, element, spelled] = item;
    return std::tie(kind, scale, element, spelled);
  } else if constexpr (std::is_same_v<Plain, ValueCount>) {
    auto& [value, count] = item;
    return std::tie(value, count);
  } else if constexpr (std::is_same_v<Plain, Stats>) {
    auto& [nulls, distinct, is_exact, min, max, mean, values, samples, from_sample] = item;
    return std::tie(nulls, distinct, is_exact, min, max, mean, values, samples, from_sample);
  } else if constexpr (std::is_same_v<Plain, Column>) {
    auto& [name, header, type, unit, stats] = item;
    return std::tie(name, header, type, unit, stats);
  } else if constexpr (std::is_same_v<Plain, Note>) {
    auto& [text, column, assumed] = item;
    return std::tie(text, column, assumed);
  } else {
    // The values are stored apart, and a table whose files are a spool is never recorded.
    auto& [name, path, sheet, format, files, size, rows, rows_are, columns, unread, notes, blocks, wants_source,
           spool] = item;
    return std::tie(name, path, sheet, format, files, size, rows, rows_are, columns, unread, notes, wants_source);
  }
}

template <class Item>
void put(std::string& bytes, const Item& item) {
  if constexpr (std::is_scalar_v<Item>) {
    bytes.append(reinterpret_cast<const char*>(&item), sizeof item);
  } else if constexpr (requires { item.c_str(); }) {
    const std::string& text = item;
    put(bytes, text.size());
    bytes += text;
  } else if constexpr (requires { item.has_value(); }) {
    put(bytes, item.has_value());
    if (item) put(bytes, *item);
  } else if constexpr (requires { item.size(); }) {
    put(bytes, item.size());
    for (const auto& element : item) put(bytes, element);
  } else {
    std::apply([&](const auto&... members) { (put(bytes, members), ...); }, members_of(item));
  }
}

template <class Item>
Item take(std::string_view& bytes) {
  Item item{};
  if constexpr (std::is_scalar_v<Item>) {
    std::memcpy(&item, bytes.begin(), sizeof item);
    bytes.remove_prefix(sizeof item);
  } else if constexpr (requires { item.c_str(); }) {
    const auto size = take<std::size_t>(bytes);
    item = bytes.substr(0, size);
    bytes.remove_prefix(size);
  } else if constexpr (requires { item.has_value(); }) {
    if (take<bool>(bytes)) item = take<typename Item::value_type>(bytes);
  } else if constexpr (requires { item.size(); }) {
    item.resize(take<std::size_t>(bytes));
    for (auto& element : item) element = take<typename Item::value_type>(bytes);
  } else {
    std::apply([&]<class... Members>(Members&... members) { ((members = take<Members>(bytes)), ...); },
               members_of(item));
  }
  return item;
}

}  // namespace

std::string to_record(std::span<const Table> tables) {
  std::string content;
  put(content, tables);
  std::string record;
  put(record, format::checksum(content));
  return record + content;
}

std::vector<Table> from_record(std::string_view record) {
  const bool has_content = record.size() > sizeof(std::uint32_t);
  const auto expected = has_content ? take<std::uint32_t>(record) : 0;
  if (!has_content || expected != format::checksum(record)) throw base::Error("a table's description is damaged");
  return take<std::vector<Table>>(record);
}

}  // namespace sleuth::table
