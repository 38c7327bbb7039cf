#include "read/json/outline.hpp"

#include <algorithm>
#include <array>
#include <format>
#include <set>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"
#include "read/limits.hpp"

namespace sleuth::read::json {
namespace {

constexpr std::size_t npos = std::string_view::npos;
constexpr std::size_t deepest_list = 3;
constexpr std::size_t most_lists = 64;

/// Just after the quote that closes the string which opens at `at`.
std::size_t string_end(std::string_view text, std::size_t at) {
  for (++at; at < text.size(); at += text[at] == '\\' ? 2 : 1) {
    if (text[at] == '"') return at + 1;
  }
  return npos;
}

/// Goes through the file with a window that holds at least the value at hand.
class Walker {
 public:
  Walker(const Bytes& text, std::size_t block_size, const std::stop_token& stop)
      : text_(text), block_size_(block_size), stop_(stop) {}

  std::vector<Run> walk() {
    const char first = peek();
    const std::uint64_t start = at_;
    first == '{' ? walk_object("", 1) : walk_list("");
    const std::uint64_t end = at_;
    if (peek() == '\0' && at_ == text_.size()) return runs_of_one_value(start, end);

    // There are more values, so the first was only a record.
    const bool is_line = end - start <= limits::row_bytes && !text_.read(start, end - start).contains('\n') &&
                         text_.read(end, at_ - end).contains('\n');
    if (is_line) return {lines(first)};
    Run run{.bounds = {start}, .first = first};
    for (at_ = start; peek() != '\0' || at_ < text_.size(); take(',')) pass_record(run);
    run.bounds.push_back(at_);
    return {run};
  }

 private:
  [[nodiscard]] base::Error broken(std::uint64_t at) const {
    return at_ >= text_.size() ? base::Error(text_.place(at) + ": the JSON is cut off", "get or save the file again")
                               : base::Error(text_.place(at) + ": the JSON is not valid",
                                             "look there for a missing comma, quote or bracket");
  }

  /// At least `size` bytes from the place at hand, if the file has them.
  std::string_view ahead(std::size_t size) {
    if (at_ < window_start_ || std::min(at_ + size, text_.size()) > window_start_ + window_.size()) {
      base::throw_if_cancelled(stop_);
      window_ = text_.read(at_, std::max(size, std::min(2 * window_.size() + 4096, block_size_)));
      window_start_ = at_;
    }
    return std::string_view(window_).substr(at_ - window_start_);
  }

  /// The next character that is not a space; zero at the end.
  char peek() {
    for (std::string_view rest = ahead(1); !rest.empty(); rest = ahead(1)) {
      const std::size_t found = rest.find_first_not_of(spaces);
      at_ += std::min(found, rest.size());
      if (found != npos) return rest[found];
    }
    return '\0';
  }

  bool take(char wanted) {
    if (peek() != wanted) return false;
    ++at_;
    return true;
  }

  std::string_view take_value() {
    peek();
    for (std::string_view rest = ahead(1);; rest = ahead(std::min(2 * rest.size(), limits::row_bytes + 1))) {
      const std::size_t size = value_size(rest);
      if (size == 0) throw broken(at_);
      if (size != npos) {
        at_ += size;
        return rest.substr(0, size);
      }
      if (at_ + rest.size() == text_.size()) throw broken(std::exchange(at_, text_.size()));
      if (rest.size() > limits::row_bytes) throw limits::row_too_long(text_.place(at_));
    }
  }

  void pass_record(Run& run) {
    if (at_ - run.bounds.back() >= block_size_) run.bounds.push_back(at_);
    take_value();
  }

  /// Returns how many items it has, as does `walk_object`.
  std::size_t walk_list(const std::string& key) {
    take('[');
    Run run{.key = key, .bounds = {at_}, .is_list = true, .first = peek()};
    std::size_t items = 0;
    for (bool has_more = peek() != ']'; has_more; has_more = take(',') && peek() != ']') {
      pass_record(run);
      ++items;
    }
    run.bounds.push_back(at_);
    if (!take(']')) throw broken(at_);
    if ((key.empty() || run.first == '{') && runs_.size() <= most_lists) runs_.push_back(std::move(run));
    return items;
  }

  std::size_t walk_object(const std::string& path, std::size_t depth) {
    take('{');
    std::size_t members = 0;
    for (bool has_more = peek() != '}'; has_more; has_more = take(','), ++members) {
      if (peek() != '"') throw broken(at_);
      const std::string_view quoted = take_value();
      const std::string key =
          path + base::utf8(base::code_points(quoted.substr(1, std::min(quoted.size() - 2, 200UZ))));
      if (!take(':')) throw broken(at_);
      std::size_t items = 0;
      if (peek() == '[') {
        items = walk_list(key.empty() ? "list" : key);
      } else if (peek() == '{' && depth < deepest_list) {
        items = walk_object(key + ".", depth + 1);
      } else {
        take_value();
      }
      if (depth == 1) member_sizes_.insert(items);
      if (depth == 1 && key == "columns" && items > 0) names_columns_ = true;
    }
    if (!take('}')) throw broken(at_);
    return members;
  }

  [[nodiscard]] Run lines(char first) const {
    Run run{.bounds = {0}, .is_lines = true, .first = first};
    while (run.bounds.back() + block_size_ * 3 / 2 < text_.size())
      run.bounds.push_back(run.bounds.back() + block_size_);
    run.bounds.push_back(text_.size());
    return run;
  }

  std::vector<Run> runs_of_one_value(std::uint64_t start, std::uint64_t end) {
    if (!runs_.empty() && runs_.size() <= most_lists) return std::move(runs_);
    const bool is_table = names_columns_ || (member_sizes_.size() == 1 && *member_sizes_.begin() > 1) || !runs_.empty();
    if (!is_table && end - start > limits::row_bytes) throw limits::row_too_long(text_.place(start));
    return {{.bounds = {start, end}, .form = is_table ? Run::Form::table_in_object : Run::Form::one_object}};
  }

  const Bytes& text_;
  std::size_t block_size_;
  const std::stop_token& stop_;
  std::string window_;
  std::uint64_t window_start_ = 0;
  std::uint64_t at_ = 0;
  std::vector<Run> runs_;
  std::set<std::size_t> member_sizes_;
  bool names_columns_ = false;
};

}  // namespace

std::size_t value_size(std::string_view text) {
  static constexpr auto matters = [] {
    std::array<bool, 256> marks{};
    for (const unsigned char c : std::string_view("\"{}[]")) marks[c] = true;
    return marks;
  }();
  if (text.starts_with('"')) return string_end(text, 0);
  if (!text.starts_with('{') && !text.starts_with('[')) return text.find_first_of(",]} \t\r\n");
  std::size_t depth = 0;
  for (std::size_t at = 0; at < text.size();) {
    const char c = text[at];
    at = c == '"' ? string_end(text, at) : at + 1;
    if (!matters[static_cast<unsigned char>(c)] || c == '"') continue;
    if (c == '{' || c == '[') ++depth;
    if ((c == '}' || c == ']') && --depth == 0) return at;
  }
  return npos;
}

bool starts_as_json(const Bytes& text) {
  const std::string head = text.read(0, 1024);
  const std::string_view start = base::trim(head);
  if (!start.starts_with('{') && !start.starts_with('[')) return false;
  const std::string_view next = base::trim(start.substr(1));
  if (next.empty()) return true;
  if (start[0] == '{') return next[0] == '"' || next[0] == '}';
  if (next[0] == '{' || next[0] == '[') return true;
  // "[Name],[Age]" and "[2024-01-05],7" are cells.
  const std::size_t size = value_size(start);
  const bool stands_alone = size == npos || size == start.size() || base::trim(start.substr(size)).starts_with('[');
  return stands_alone && std::string_view("\"-0123456789]").contains(next[0]);
}

std::vector<Run> outline(const Bytes& text, std::size_t block_size, const std::stop_token& stop) {
  return Walker(text, block_size, stop).walk();
}

}  // namespace sleuth::read::json
