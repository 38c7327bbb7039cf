// Which model answers.
#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "model/model.hpp"

namespace sleuth::model {

/// As on the command line.
struct Options {
  std::string model;  // Empty for SLEUTH_MODEL, else "auto".
  std::string base_url;
  std::filesystem::path fixtures;
  std::string effort = "low";
  bool use_cache = true;  // Of replies.
  bool dry_run = false;   // Nothing will be called, so nothing is required: no key, no download.
};

struct Choice {
  bool planner_first = false;
  std::shared_ptr<Model> model;  // Null when the planner answers alone.
  bool can_download = false;     // `auto` would hand declines to the local model, were it downloaded: see local.hpp.
  std::string why;               // For `sleuth model`.
};

/// Contacts nothing and starts nothing. Throws an Error for an unknown name or a missing key.
/// With `dry_run`, `auto` with no key gives the default hosted model.
[[nodiscard]] Choice choose(const Options& options);

}  // namespace sleuth::model
