#include "model/choose.hpp"

#include <array>
#include <format>
#include <tuple>

#include "base/environment.hpp"
#include "base/error.hpp"
#include "model/clients/anthropic.hpp"
#include "model/clients/chat.hpp"
#include "model/clients/ollama.hpp"
#include "model/clients/openai.hpp"
#include "model/local.hpp"
#include "model/local/model.hpp"
#include "model/replay.hpp"
#include "model/reply_cache.hpp"

namespace sleuth::model {
namespace {

using base::Error;
using base::Fault;

constexpr const char* default_claude = "claude-haiku-5-5";

struct ChatVendor {
  Vendor vendor;
  const char* prefix;
  const char* default_model;
  const char* key_variable;
};

// In the order that `auto` tries them.
constexpr std::array chat_vendors = {ChatVendor{Vendor::xai, "grok-", "grok-4.7", "XAI_API_KEY"},
                                     ChatVendor{Vendor::openai, "gpt-", "gpt-5.6-luna", "OPENAI_API_KEY"}};

std::string base_url_of(Vendor vendor) {
  if (vendor == Vendor::xai) return "https://api.x.ai/v1";
  return base::environment_variable("OPENAI_BASE_URL").value_or("https://api.openai.com/v1");
}

std::optional<Key> key_for_named_model(const std::string& variable) {
  return key_in_environment(variable).or_else([&] { return key_in_dotenv(variable); });
}

Error missing_key(const std::string& model, std::string_view variable) {
  return Error(model + " needs a key",
               std::format("set {} or put it in .env; or leave out --model to answer with no key", variable));
}

class Chooser {
 public:
  explicit Chooser(const Options& options) : options_(options) {}

  [[nodiscard]] Choice named(const std::string& name) const {
    if (!options_.base_url.empty()) return at_base_url(name);
    if (name == "auto") return automatic();
    if (name == "builtin") return {.planner_first = true, .why = "it was named"};
    if (name == "local") return local({});
    if (name.starts_with("local:")) return local(name.substr(name.find(':') + 1));
    if (name.starts_with("ollama:") && !name.ends_with(':')) {
      return alone(ollama_model(name.substr(name.find(':') + 1)), users_ollama_url(), "it was named");
    }
    if (name.starts_with("claude-")) {
      const auto login = find_anthropic_login(true);
      if (!login && !options_.dry_run) throw missing_key(name, "ANTHROPIC_API_KEY");
      return claude(name, login.value_or(AnthropicLogin()), "it was named, and uses ");
    }
    for (const ChatVendor& vendor : chat_vendors) {
      if (!name.starts_with(vendor.prefix)) continue;
      const auto key = key_for_named_model(vendor.key_variable);
      if (!key && !options_.dry_run) throw missing_key(name, vendor.key_variable);
      return chat(name, vendor.vendor, key.value_or(Key()), "it was named, and uses ");
    }
    throw Error(Fault::usage, std::format("there is no model \"{}\"", name),
                "use auto, builtin, local, local:NAME, ollama:NAME, claude-…, gpt-… or grok-…, or add --base-url");
  }

 private:
  /// `source` is what, besides its name, tells this model from another.
  [[nodiscard]] Choice alone(std::shared_ptr<Model> model, const std::string& source, std::string why) const {
    if (options_.use_cache) {
      model = with_reply_cache(std::move(model), source + " " + options_.effort, {.folder = reply_cache_folder()});
    }
    return {.model = std::move(model), .why = std::move(why)};
  }

  [[nodiscard]] Choice claude(const std::string& name, const AnthropicLogin& login, const std::string& because) const {
    return alone(anthropic_model(name, login, options_.effort), login.base_url(), because + login.key.source);
  }

  [[nodiscard]] Choice chat(const std::string& name, Vendor vendor, const Key& key, const std::string& because) const {
    const ChatServer server{.vendor = vendor, .base_url = base_url_of(vendor), .key = key};
    return alone(openai_model(name, server, options_.effort), server.base_url, because + key.source);
  }

  [[nodiscard]] Choice at_base_url(const std::string& name) const {
    const std::string& url = options_.base_url;
    if (name == "auto" || name == "builtin") {
      throw Error(Fault::usage, "--base-url needs the name of a model on that server", "add --model NAME");
    }
    if (!url.starts_with("http://") && !url.starts_with("https://")) {
      throw Error(Fault::usage, "--base-url is not an HTTP address", "write it as http://HOST:PORT/v1");
    }
    const ChatServer server{.base_url = url, .key = key_for_named_model("SLEUTH_API_KEY").value_or(Key())};
    return alone(openai_model(name, server, options_.effort), url,
                 "it was named, and uses " + (server.key.secret.empty() ? "no key" : server.key.source));
  }

  [[nodiscard]] Choice local(const std::string& source) const {
    const LocalChoice found = local_model(source);
    if (!found.is_at_hand && !options_.dry_run) {
      throw Error(std::format("the local model {} is not downloaded", find_local_model(source).label()),
                  std::format("run `sleuth model pull{}`", source.empty() ? "" : " " + source));
    }
    return alone(found.model, found.stored_name, "it was named");
  }

  [[nodiscard]] Choice automatic() const {
    if (const auto login = find_anthropic_login(false)) return claude(default_claude, *login, "sleuth found ");
    for (const ChatVendor& vendor : chat_vendors) {
      if (const auto key = key_in_environment(vendor.key_variable)) {
        return chat(vendor.default_model, vendor.vendor, *key, "sleuth found ");
      }
    }
    if (options_.dry_run) return claude(default_claude, {}, "it would answer if there were a key");

    const LocalChoice found = local_model({});
    if (!found.is_at_hand) {
      return {
          .planner_first = true, .can_download = true, .why = "no key is set, and the local model is not downloaded"};
    }
    Choice choice = alone(found.model, found.stored_name, "no key is set");
    choice.planner_first = true;
    return choice;
  }

  const Options& options_;
};

}  // namespace

Choice choose(const Options& options) {
  if (!options.fixtures.empty()) return {.model = replay_model(options.fixtures), .why = "--fixtures was given"};
  std::ignore = room_for_thinking(options.effort);
  return Chooser(options).named(options.model.empty() ? base::environment_variable("SLEUTH_MODEL").value_or("auto")
                                                      : options.model);
}

}  // namespace sleuth::model
