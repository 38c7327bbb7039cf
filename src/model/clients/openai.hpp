// The Chat Completions API, as OpenAI, xAI and most other servers speak it.
#pragma once

#include <memory>
#include <string>

#include "model/model.hpp"
#include "model/settings.hpp"

namespace sleuth::model {

enum class Vendor { openai, xai, other };

struct ChatServer {
  Vendor vendor = Vendor::other;
  std::string base_url;
  Key key;
};

[[nodiscard]] std::shared_ptr<Model> openai_model(std::string name, const ChatServer& server, std::string effort);

}  // namespace sleuth::model
