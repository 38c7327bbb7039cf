// The kinds of table that are timed, and their seeded rows.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <random>
#include <string>
#include <vector>

namespace sleuth::speed {

using Random = std::mt19937_64;

struct Column {
  enum class Kind { number, text, moment };

  std::string name;
  Kind kind = Kind::number;
  std::function<void(std::string& line, Random& random, std::uint64_t row)> write;
};

struct Shape {
  std::string name;
  std::vector<Column> columns;  // Each has a category called region, and a number called amount.
  bool is_european = false;     // Semicolons, decimal commas and day-first dates.
};

[[nodiscard]] std::vector<Shape> shapes();

/// Stops at whichever limit comes first.
struct Extent {
  std::uint64_t rows = ~0ULL;
  std::uint64_t bytes = ~0ULL;
};

void write_csv(const Shape& shape, Extent extent, std::uint64_t seed, const std::filesystem::path& path);

}  // namespace sleuth::speed
