// Records that a program wrote mostly differ only in their values, so the text between those need not be parsed again.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "infer/cell.hpp"
#include "infer/quick.hpp"
#include "table/values.hpp"

namespace sleuth::read::json {

constexpr bool may_be_in_number(char c) { return (c >= '-' && c <= '9' && c != '/') || c == '+' || (c | 0x20) == 'e'; }

/// The text around the values of a record that was parsed. It views that record, which must have padding after it.
class Pattern {
 public:
  void start(std::string_view record) {
    pieces_.clear();
    rest_ = record;
    is_usable_ = true;
  }
  /// `token` is the record's next value, as it is written.
  void add(std::string_view token, std::size_t column) {
    is_usable_ = is_usable_ && token[0] != '[';
    if (!is_usable_) return;
    pieces_.push_back({{rest_.begin(), token.begin()}, column});
    rest_ = {token.end(), rest_.end()};
  }
  void forget() { is_usable_ = false; }

  /// Whether `record` has the same text around values that are all plain: no list, object or escape. It hands over each
  /// value that is not null as it goes, and those are the record's own even if it then fails.
  template <class Take>
  [[nodiscard]] bool matches(std::string_view record, Take take) const {
    if (!is_usable_) return false;
    const char* at = record.begin();
    for (const Piece& piece : pieces_) {
      if (record.end() - at <= std::ssize(piece.before) || !stands_at(at, piece.before)) return false;
      at += piece.before.size();
      infer::Cell cell;
      at = read_value(at, record.end(), cell);
      if (at == nullptr) return false;
      if (!cell.empty()) take(piece.column, cell);
    }
    return record.end() - at == std::ssize(rest_) && stands_at(at, rest_);
  }

 private:
  struct Piece {
    std::string_view before;
    std::size_t column = 0;
  };

  static bool stands_at(const char* text, std::string_view expected) {
    for (; expected.size() > 8; text += 8, expected.remove_prefix(8)) {
      if (table::word_at(text) != table::word_at(expected.begin())) return false;
    }
    return expected.empty() ||
           (table::word_at(text) ^ table::word_at(expected.begin())) << (64 - 8 * expected.size()) == 0;
  }

  /// The top bit of the first byte that is below `bound`, and perhaps of later ones.
  static constexpr std::uint64_t below(std::uint64_t word, unsigned char bound) {
    return (word - infer::quick::in_each_byte(bound)) & ~word & infer::quick::in_each_byte(0x80);
  }

  /// The first byte from `at` whose top bit `stops` sets in its word, or a place past `end`.
  template <class Stops>
  static const char* skip(const char* at, const char* end, Stops stops) {
    for (; at < end; at += 8) {
      if (const std::uint64_t found = stops(table::word_at(at)); found != 0) return at + std::countr_zero(found) / 8;
    }
    return at;
  }

  /// Returns where the value ends, or null.
  static const char* read_value(const char* start, const char* end, infer::Cell& cell) {
    using infer::quick::in_each_byte;
    if (*start == '"') {
      const char* close = skip(start + 1, end, [](std::uint64_t word) {
        return below(word ^ in_each_byte('"'), 1) | below(word ^ in_each_byte('\\'), 1) | below(word, ' ');
      });
      cell = {start + 1, static_cast<std::uint32_t>(close - start - 1)};
      return close < end && *close == '"' ? close + 1 : nullptr;
    }
    if (*start > '9') {
      static constexpr char padded[][8] = {"null", "true", "false"};  // `stands_at` reads eight bytes of each.
      for (const std::string_view word : padded) {
        if (!stands_at(start, word)) continue;
        if (word[0] != 'n') cell = {start, static_cast<std::uint32_t>(word.size())};
        return start + word.size();
      }
      return nullptr;
    }
    const char* stop = skip(start, end, [](std::uint64_t word) {
      const std::uint64_t others = infer::quick::non_digits(word ^ in_each_byte('0'));
      const std::uint64_t unlike_point = word ^ in_each_byte('.');
      return others & (((unlike_point & in_each_byte(0x7F)) + in_each_byte(0x7F)) | unlike_point);
    });
    while (stop < end && may_be_in_number(*stop)) ++stop;
    cell = {start, static_cast<std::uint32_t>(stop - start), infer::Origin::number};
    return stop > start && stop < end && infer::is_digit(stop[-1]) ? stop : nullptr;
  }

  std::vector<Piece> pieces_;
  std::string_view rest_;  // After the last value.
  bool is_usable_ = false;
};

}  // namespace sleuth::read::json
