// Writes the expressions of a parse tree as SQL again.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "engine/clauses.hpp"

namespace sleuth::engine::outlining {

/// Thrown for what `Clauses` cannot hold.
struct NotPlain {};

class Speller {
 public:
  explicit Speller(const std::vector<table::Table>& tables) : tables_(tables) {}

  [[nodiscard]] Piece piece(const base::Json& node) const;
  /// As one of several that AND will join.
  [[nodiscard]] Piece conjunct(const base::Json& node) const;

  std::vector<std::pair<std::string, std::size_t>> relations;  // The name that each table goes by.
  std::map<std::string, Piece> aliases;

 private:
  std::string text(const base::Json& node, Piece& whole) const;
  /// In brackets, unless it binds more tightly than `outer`.
  std::string operand(const base::Json& node, int outer, Piece& whole) const;
  std::string list(const base::Json& nodes, std::size_t first, Piece& whole) const;
  std::string column(const base::Json& node, Piece& whole) const;
  std::string cast(const base::Json& node, Piece& whole) const;
  std::string call(const base::Json& node, Piece& whole) const;
  std::string operation(const base::Json& node, Piece& whole) const;
  std::string choice(const base::Json& node, Piece& whole) const;

  const std::vector<table::Table>& tables_;
};

}  // namespace sleuth::engine::outlining
