// Anthropic's Messages API.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "model/clients/anthropic_profile.hpp"
#include "model/model.hpp"
#include "model/settings.hpp"

namespace sleuth::model {

struct AnthropicLogin {
  Key key;  // With a profile, only its source.
  bool is_bearer = false;
  std::optional<Profile> profile;

  [[nodiscard]] std::string base_url() const;
};

/// A key, else a token, else an `ant` profile; after those, if `with_dotenv`, a key or a token in `.env`.
[[nodiscard]] std::optional<AnthropicLogin> find_anthropic_login(bool with_dotenv);

[[nodiscard]] std::shared_ptr<Model> anthropic_model(std::string name, AnthropicLogin login, std::string effort);

}  // namespace sleuth::model
