#include "model/clients/anthropic_profile.hpp"

#include <ctime>
#include <format>

#include "base/environment.hpp"
#include "base/file.hpp"
#include "base/text.hpp"
#include "model/clients/service.hpp"
#include "model/fields.hpp"
#include "model/waiting.hpp"

namespace sleuth::model {
namespace {

namespace fs = std::filesystem;
using base::Error;
using base::Json;

constexpr const char* log_in_again = "log in again with `ant auth login`";

std::string contents_if_any(const fs::path& file) {
  std::error_code absent;
  return fs::is_regular_file(file, absent) ? base::read_file(file) : "";
}

Json read_credentials(const fs::path& file) {
  std::error_code absent;
  const fs::file_status status = fs::symlink_status(file, absent);
  if (!fs::is_regular_file(status) || (status.permissions() & fs::perms::others_read) != fs::perms::none) {
    throw Error(file.string() + " is a link or can be read by others", "make it a plain file, and `chmod 600` it");
  }
  Json credentials = parse_or_null(base::read_file(file));
  if (text_at(credentials, "/access_token").empty()) throw Error(file.string() + " holds no token", log_in_again);
  return credentials;
}

std::uint64_t now() { return static_cast<std::uint64_t>(std::time(nullptr)); }

Json request_token(const Profile& profile, const std::string& base_url, const std::string& refresh_token,
                   const std::stop_token& stop) {
  const Service service{.base_url = base_url, .key = {.secret = refresh_token}, .headers = {oauth_header}};
  const Json grant = {
      {"grant_type", "refresh_token"}, {"refresh_token", refresh_token}, {"client_id", profile.client_id}};
  try {
    return refresh_token.empty() ? Json() : call(service, "/v1/oauth/token", grant, stop);
  } catch (const Rejection& rejection) {
    if (rejection.status >= 429) throw;
    return nullptr;
  }
}

void renew(const Profile& profile, const std::string& base_url, Json& credentials, const std::stop_token& stop) {
  // Opened first: renewing may use up the old refresh token, so it must be possible to save the new one.
  base::AtomicFile file(profile.credentials, 0600);
  const Json granted = request_token(profile, base_url, text_at(credentials, "/refresh_token"), stop);
  if (text_at(granted, "/access_token").empty()) {
    throw Error(std::format("the login of the ant profile \"{}\" has lapsed", profile.name), log_in_again);
  }
  credentials["access_token"] = granted["access_token"];
  credentials["expires_at"] = now() + count_at(granted, "/expires_in");
  if (!text_at(granted, "/refresh_token").empty()) credentials["refresh_token"] = granted["refresh_token"];
  file.write(base::dump(credentials, true) + "\n");
  file.commit();
}

}  // namespace

std::optional<Profile> find_profile() {
  const fs::path folder =
      base::environment_variable("ANTHROPIC_CONFIG_DIR").value_or(base::home_folder() / ".config/anthropic");
  std::string name = base::environment_variable("ANTHROPIC_PROFILE").value_or("");
  if (name.empty()) name = base::trim(contents_if_any(folder / "active_config"));
  if (name.empty()) name = "default";

  const Json config = parse_or_null(contents_if_any(folder / "configs" / (name + ".json")));
  if (text_at(config, "/authentication/type") != "user_oauth") return std::nullopt;
  std::string credentials = text_at(config, "/authentication/credentials_path");
  if (credentials.empty()) credentials = "credentials/" + name + ".json";
  if (credentials.starts_with("~/")) credentials = base::home_folder() / credentials.substr(2);
  if (std::error_code absent; !fs::exists(folder / credentials, absent)) return std::nullopt;
  return Profile{.name = name,
                 .credentials = folder / credentials,
                 .client_id = text_at(config, "/authentication/client_id"),
                 .workspace_id = checked_key(text_at(config, "/workspace_id"), "the profile's workspace_id").secret,
                 .base_url = text_at(config, "/base_url")};
}

Key access_token(const Profile& profile, const std::string& base_url, const std::string& rejected,
                 const std::stop_token& stop) {
  constexpr std::uint64_t margin_seconds = 30;
  // A refresh token may work only once, so two sleuths take turns.
  const base::Fd lock = lock_folder(profile.credentials.parent_path(), stop);
  Json credentials = read_credentials(profile.credentials);
  const std::uint64_t expiry = count_at(credentials, "/expires_at");
  if ((expiry != 0 && expiry < now() + margin_seconds) || text_at(credentials, "/access_token") == rejected) {
    renew(profile, base_url, credentials, stop);
  }
  return checked_key(text_at(credentials, "/access_token"), std::format("the ant profile \"{}\"", profile.name));
}

}  // namespace sleuth::model
