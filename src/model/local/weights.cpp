#include "model/local/weights.hpp"

#include <algorithm>
#include <format>
#include <fstream>

#include "model/local/room.hpp"
#include "model/local/store.hpp"
#include "model/waiting.hpp"

namespace sleuth::model {
namespace {

namespace fs = std::filesystem;
using base::Error;

bool is_gguf(const fs::path& file) {
  std::string magic(4, '\0');
  return fs::is_regular_file(file) && std::ifstream(file).read(magic.data(), 4) && magic == "GGUF";
}

std::vector<fs::path> files_of(const fs::path& path) {
  if (!fs::is_directory(path)) return is_gguf(path) ? std::vector{path} : std::vector<fs::path>();
  std::vector<fs::path> files;
  for (const auto& entry : fs::directory_iterator(path)) {
    const fs::path kind = entry.path().extension();
    if (kind == ".safetensors" || kind == ".json" || kind == ".model") files.push_back(entry);
  }
  std::ranges::sort(files);
  if (!std::ranges::contains(files, fs::path(".safetensors"), &fs::path::extension)) files.clear();
  return files;
}

}  // namespace

Weights find_weights(const fs::path& path) try {
  Weights weights{.path = fs::canonical(path)};
  std::string identity;
  for (const fs::path& file : files_of(weights.path)) {
    weights.bytes += fs::file_size(file);
    identity += std::format("{} {} {}\n", file.string(), fs::file_size(file),
                            fs::last_write_time(file).time_since_epoch().count());
  }
  if (identity.empty()) {
    throw Error(path.string() + " is neither a readable GGUF file nor a folder of safetensors",
                "give the .gguf file, or the folder that holds config.json and model.safetensors");
  }
  // In a Modelfile these would end the path or make a pattern of it.
  if (weights.path.string().find_first_of("\"\n\r*?[\\") != std::string::npos) {
    throw Error("Ollama cannot read from a path with a quote, a line break or one of *?[\\", "rename " + path.string());
  }
  weights.name = std::format("sleuth-import:{:016x}", std::hash<std::string>()(identity));
  return weights;
} catch (const fs::filesystem_error& error) {
  throw Error(std::format("cannot read {}: {}", path.string(), error.code().message()),
              "check the path and its permissions");
}

void import_weights(const Weights& weights, const ServerLease& server, const Listener& listener,
                    const std::stop_token& stop) {
  if (stored_bytes(weights.name) != 0) return;
  const bool is_folder = fs::is_directory(weights.path);
  check_disk(weights.path.string(), weights.bytes * (is_folder ? 3 : 1));  // A copy, a conversion and its copy.
  check_memory(weights.path.string(), weights.bytes);
  if (listener.on_status) listener.on_status(std::format("importing {}, which happens once", weights.path.string()));

  const base::TempFolder stage;
  const fs::path modelfile = stage.path() / "Modelfile";
  std::ofstream(modelfile) << std::format("FROM \"{}\"\n", weights.path.string());
  const Finished finished = run_to_end(server.command({"create", weights.name, "--file", modelfile}), stop);
  if (finished.status == 0) return;
  const std::string cause = last_words(finished.output);
  throw Error(std::format("Ollama cannot import {}: {}", weights.path.string(), cause),
              cause.contains("insecure path") ? "it follows no link out of the folder; make a copy with `cp -rL`"
                                              : "use a GGUF file of the model, downloaded whole");
}

}  // namespace sleuth::model
