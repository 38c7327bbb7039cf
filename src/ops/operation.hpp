// The data tools. Each is declared once, and every front derives what it shows from that declaration.
#pragma once

#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "base/json.hpp"
#include "card/dataset.hpp"
#include "ops/parameters.hpp"

namespace sleuth::ops {

class Job;

struct Operation {
  std::string name;  // The envelope's `op`.
  std::string summary;
  std::vector<Parameter> parameters;
  bool runs_sql = true;    // False if what the reader made usually answers, so that no engine need start.
  bool gives_rows = true;  // So that it can be exported.
  bool spans_tables = false;
  /// If set, a call uses only the columns that it names, provided that it gives this argument; "" for any call.
  std::optional<std::string> names_columns_given;
  base::Json (*run)(Job&);  // The envelope's own keys.
};

[[nodiscard]] const std::vector<Operation>& operations();

[[nodiscard]] read::Wanted columns_wanted(const Operation& operation, const Arguments& arguments);

/// The envelope: `op`, the operation's keys, `notes` if there are any, and `~tokens`. With an `export` argument, the
/// whole result is written there too.
[[nodiscard]] base::Json perform(const Operation& operation, const card::Dataset& dataset, const Arguments& arguments,
                                 const std::stop_token& stop);

/// `{op, error, hint}`.
[[nodiscard]] base::Json failure(const std::string& op, const base::Error& error);

}  // namespace sleuth::ops
