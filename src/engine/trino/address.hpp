// trino://user@host:port/catalog/schema[/table]
#pragma once

#include <string>
#include <string_view>

namespace sleuth::engine::trino {

struct Address {
  std::string user;  // May be empty, as may `port` and `table`.
  std::string host;
  std::string port;
  std::string catalog;  // In lower case, as are all of Trino's names.
  std::string schema;
  std::string table;
  bool asks_for_tls = false;  // It starts with trino+https://.

  /// Whether both mean the same schema, reached in the same way.
  [[nodiscard]] bool shares_schema_with(Address other) const;
  bool operator==(const Address&) const = default;
};

/// Whether an input names a cluster and not a file.
[[nodiscard]] bool is_address(std::string_view input);

/// Throws a usage Error that does not quote `input`, which might hold a password.
[[nodiscard]] Address parse_address(std::string_view input);

/// Whether the environment holds a password or a token, which any cluster that is named would be sent.
[[nodiscard]] bool has_credentials();

}  // namespace sleuth::engine::trino
