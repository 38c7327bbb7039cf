#include "model/local/store.hpp"

#include <algorithm>
#include <cctype>
#include <format>

#include "base/environment.hpp"
#include "base/file.hpp"
#include "base/text.hpp"
#include "model/fields.hpp"
#include "model/local.hpp"
#include "model/local/room.hpp"

namespace sleuth::model {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view default_name = "qwen3:4b-instruct-2507-q4_K_M";
constexpr std::uint64_t default_bytes = 2'500'000'000;

/// Host, owner, model and tag, if `name` is well formed.
std::vector<std::string> parts_of(std::string_view name) {
  std::vector<std::string> parts = base::split(name, '/');
  if (parts.empty()) return parts;
  const std::size_t colon = parts.back().find(':');
  const std::string tag = colon == std::string::npos ? "latest" : parts.back().substr(colon + 1);
  parts.back() = parts.back().substr(0, colon);
  if (parts.size() == 1) parts.insert(parts.begin(), "library");
  if (parts.size() == 2) parts.insert(parts.begin(), "registry.ollama.ai");
  parts.push_back(tag);
  return parts;
}

// Ollama ignores the case of names.
fs::path child_named(const fs::path& folder, const std::string& name) {
  std::error_code absent;
  for (const auto& entry : fs::directory_iterator(folder, absent)) {
    if (base::lower(entry.path().filename().string()) == base::lower(name)) return entry;
  }
  return folder / name;
}

}  // namespace

fs::path models_folder() {
  return fs::absolute(base::environment_variable("OLLAMA_MODELS").value_or(base::home_folder() / ".ollama/models"));
}

fs::path blob_path(std::string_view digest) {
  constexpr std::string_view kind = "sha256:";
  if (!digest.starts_with(kind) || digest.find_first_not_of("0123456789abcdef", kind.size()) != std::string::npos) {
    return {};
  }
  return models_folder() / "blobs" / std::format("sha256-{}", digest.substr(kind.size()));
}

bool is_model_name(std::string_view name) {
  const auto is_word_letter = [](unsigned char letter) { return std::isalnum(letter) != 0 || letter == '_'; };
  const auto is_part = [&](const std::string& part) {
    return !part.empty() && is_word_letter(part.front()) && std::ranges::all_of(part, [&](char letter) {
      return is_word_letter(letter) || std::string_view("-.:").contains(letter);
    });
  };
  const std::vector<std::string> parts = parts_of(name);
  return parts.size() == 4 && std::ranges::all_of(parts, is_part);
}

std::uint64_t stored_bytes(const std::string& name) {
  if (!is_model_name(name)) return 0;
  fs::path file = models_folder() / "manifests";
  for (const std::string& part : parts_of(name)) file = child_named(file, part);
  std::error_code absent;
  if (!fs::is_regular_file(file, absent)) return 0;

  const base::Json manifest = parse_or_null(base::read_file(file));
  std::uint64_t bytes = 0;
  for (const base::Json& layer : value_at(manifest, "/layers")) {
    if (!fs::exists(blob_path(text_at(layer, "/digest")), absent)) return 0;
    if (text_at(layer, "/mediaType") == "application/vnd.ollama.image.model") bytes += count_at(layer, "/size");
  }
  return bytes;
}

std::string LocalModel::label() const { return bytes == 0 ? name : std::format("{} ({})", name, size_in_words(bytes)); }

LocalModel find_local_model(std::string name) {
  if (name.empty()) name = base::environment_variable("SLEUTH_LOCAL_MODEL").value_or(std::string(default_name));
  const std::uint64_t stored = stored_bytes(name);
  const std::uint64_t bytes = stored == 0 && name == default_name ? default_bytes : stored;
  return {.name = std::move(name), .bytes = bytes, .is_downloaded = stored != 0};
}

}  // namespace sleuth::model
