#include "infer/strays.hpp"

#include <algorithm>
#include <bit>
#include <format>
#include <string>
#include <vector>

#include "base/text.hpp"
#include "infer/evidence.hpp"
#include "infer/units.hpp"
#include "infer/words.hpp"
#include "table/blocks.hpp"

namespace sleuth::infer {
namespace {

constexpr std::size_t most_strays = 8;
constexpr std::size_t most_named = 3;

struct Census {
  Evidence evidence;  // Of the cells that are not strays.
  std::uint64_t fitting = 0;
  std::uint64_t stray_count = 0;
  std::vector<std::string> strays;  // Distinct.
};

/// Nothing if the column has too many different strays, or codes, to be meant as `ways`.
std::optional<Census> take_census(const table::Blocks& blocks, std::size_t column, unsigned ways) {
  Census census{.evidence = {.ways = ways}};
  std::vector<std::string_view> texts;
  for (std::size_t block = 0; block < blocks.block_count(); ++block) {
    texts.resize(blocks.rows_in(block));
    const table::Chunk chunk = blocks.chunk(block, column);
    chunk.read(0, std::span(texts));
    for (const std::string_view text : texts) {
      const Cell cell{text.data(), static_cast<std::uint32_t>(text.size())};
      Evidence own{.ways = ways};
      own.survey({&cell, 1});
      if (!own.has(trait::value)) continue;
      if (own.ways != 0) {
        census.evidence.merge(own);
        ++census.fitting;
        continue;
      }
      ++census.stray_count;
      if (!std::ranges::contains(census.strays, text)) census.strays.emplace_back(text);
      const bool is_code =
          (ways & way::number) != 0 && parse_number(trimmed(text), '.')
                                           .transform([](const Number& number) { return number.is_code; })
                                           .value_or(false);
      if (is_code || census.strays.size() > most_strays || census.stray_count > census.fitting + 100)
        return std::nullopt;
    }
  }
  return census.fitting > 0 && census.fitting >= census.stray_count ? std::optional(census) : std::nullopt;
}

std::string quoted_strays(const Census& census) {
  std::vector<std::string> named;
  for (const std::string_view stray : census.strays) {
    named.push_back(named.size() == most_named ? "…" : std::format("\"{}\"", base::clip(stray, 30)));
    if (named.size() > most_named) break;
  }
  return base::join(named, ", ");
}

std::string cause_of_text(const Census& census, const std::string& name, bool are_numbers) {
  if (std::popcount(census.evidence.units) > 1) {
    std::vector<std::string> units;
    for (auto bits = census.evidence.units; bits != 0; bits &= bits - 1) {
      units.emplace_back(unit_name(static_cast<Unit>(std::countr_zero(bits))));
    }
    return std::format("it mixes units ({}); --type {}=number reads the bare figures", base::join(units, ", "), name);
  }
  const std::string_view type = are_numbers ? "number" : census.evidence.has(trait::time) ? "timestamp" : "date";
  if (census.evidence.ways == 0) {
    return are_numbers
               ? std::format("it mixes decimal points and commas; --type {}=number with --decimal keeps one kind", name)
               : std::format(
                     "some dates have the day first and some the month; --type {}={} with --date-order keeps one kind",
                     name, type);
  }
  if (census.strays.empty()) return {};
  return std::format("it holds {} among {}s ({}); --type {}={} makes {} missing", quoted_strays(census), type,
                     base::counted(census.stray_count, "cell"), name, type, census.stray_count == 1 ? "it" : "them");
}

}  // namespace

std::optional<table::Note> explain_text(const table::Table& table, std::size_t column, const Context& context) {
  if (context.forced != Forced::no) return std::nullopt;
  const std::string& name = table.columns[column].name;
  for (const unsigned ways : {way::number, way::date}) {
    const auto census = take_census(*table.blocks, column, ways & context.first_evidence().ways);
    const std::string cause = census ? cause_of_text(*census, name, ways == way::number) : "";
    if (!cause.empty()) return table::Note{std::format("{}: read as text because {}", name, cause), name};
  }
  return std::nullopt;
}

}  // namespace sleuth::infer
