#pragma once

#include <cstddef>
#include <deque>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace sleuth::read::json {

/// The keys that the records of a block have had, as a tree, and the column of each.
class Keys {
 public:
  struct Node {
    static constexpr std::size_t no_column = ~0UZ;

    std::string written;  // With its escapes.
    std::string path;     // "ship.city".
    std::size_t column = no_column;
    // Keys mostly come in the same order in every record, so each remembers which came next.
    Node* first_child = nullptr;
    Node* next = nullptr;
    std::map<std::string_view, Node*> children;
  };

  void clear() {
    nodes_.assign(1, {});
    columns_.clear();
    names_.clear();
  }

  [[nodiscard]] Node& root() { return nodes_.front(); }
  [[nodiscard]] std::size_t count() const { return nodes_.size() - 1; }

  Node& add(Node& parent, std::string_view written, std::string_view key) {
    Node& node = nodes_.emplace_back(std::string(written),
                                     &parent == &root() ? std::string(key) : parent.path + "." + std::string(key));
    parent.children[node.written] = &node;
    return node;
  }

  /// Numbered in the order in which they are first asked for.
  std::size_t column_of(Node& node) {
    if (node.column != Node::no_column) return node.column;
    const auto [found, is_new] = columns_.try_emplace(node.path, names_.size());
    if (is_new) names_.push_back(node.path);
    return node.column = found->second;
  }

  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }

 private:
  std::deque<Node> nodes_;
  std::map<std::string_view, std::size_t> columns_;
  std::vector<std::string> names_;
};

}  // namespace sleuth::read::json
