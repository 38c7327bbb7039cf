// The login that `ant auth login` leaves on disk.
#pragma once

#include <filesystem>
#include <optional>
#include <stop_token>
#include <string>

#include "model/settings.hpp"

namespace sleuth::model {

inline constexpr const char* oauth_header = "anthropic-beta: oauth-2025-04-20";

struct Profile {
  std::string name;
  std::filesystem::path credentials;
  std::string client_id;
  std::string workspace_id;
  std::string base_url;
};

/// The active profile, if someone has logged in to it.
[[nodiscard]] std::optional<Profile> find_profile();

/// The profile's access token. One that has expired, or is the `rejected` one, is first renewed at `base_url` and
/// saved. Throws an Error if the file is not private, or the login has lapsed.
[[nodiscard]] Key access_token(const Profile& profile, const std::string& base_url, const std::string& rejected,
                               const std::stop_token& stop);

}  // namespace sleuth::model
