#include <sys/stat.h>

#include <algorithm>
#include <format>
#include <fstream>
#include <map>

#include "base/text.hpp"
#include "model/fields.hpp"
#include "model/local.hpp"
#include "model/local/room.hpp"
#include "model/local/server.hpp"
#include "model/local/store.hpp"
#include "model/waiting.hpp"

namespace sleuth::model {
namespace {

namespace fs = std::filesystem;
using base::Error;
using base::Json;

/// Ollama hashes layers only at the end of the pull that fetched them, and trusts any that it finds whole. So the
/// digests of a pull stay on record until it succeeds, and the next attempt hashes those layers itself.
class UnverifiedLayers {
 public:
  explicit UnverifiedLayers(const std::string& model)
      : record_(server_folder() / std::format("pull-{:016x}", std::hash<std::string>()(base::lower(model)))) {}

  [[nodiscard]] std::vector<std::string> digests() const {
    std::vector<std::string> digests;
    std::ifstream file(record_);
    for (std::string digest; file >> digest;) digests.push_back(digest);
    return digests;
  }
  void add(const std::string& digest) const {
    if (!std::ranges::contains(digests(), digest)) std::ofstream(record_, std::ios::app) << digest << '\n';
  }
  void clear() const {
    std::error_code absent;
    fs::remove(record_, absent);
  }

 private:
  fs::path record_;
};

void remove_if_damaged(const std::string& digest, const PullProgress& on_progress, const std::stop_token& stop) {
  std::error_code absent;
  const fs::path blob = blob_path(digest);
  if (!fs::exists(blob, absent)) return;
  on_progress("verifying", 0, 0);
  const Finished hashed = run_to_end({.command = {"sha256sum", blob}}, stop);
  if (hashed.status == 0 && !hashed.output.substr(0, 65).contains(digest.substr(digest.find(':') + 1))) {
    fs::remove(blob, absent);
  }
}

/// The part of a layer that takes disk space already. Ollama fills a sparse file.
std::uint64_t bytes_on_disk(const std::string& digest) {
  struct stat file{};
  const std::string blob = blob_path(digest);
  const bool exists = ::stat(blob.c_str(), &file) == 0 || ::stat((blob + "-partial").c_str(), &file) == 0;
  return exists ? static_cast<std::uint64_t>(file.st_blocks) * 512 : 0;
}

void check_room(const std::string& model, std::uint64_t bytes, const std::vector<std::string>& digests) {
  std::uint64_t missing = bytes;
  for (const std::string& digest : digests) missing -= std::min(missing, bytes_on_disk(digest));
  check_disk(model, missing);
  check_memory(model, bytes);
}

/// Follows Ollama's reports on each layer.
class Download {
 public:
  Download(const std::string& model, const UnverifiedLayers& unverified, const PullProgress& on_progress)
      : model_(model), unverified_(unverified), on_progress_(on_progress) {}

  bool follow(const Json& event) {
    const std::string status = text_at(event, "/status");
    if (status.starts_with("verifying")) on_progress_("verifying", done_, in_all_);
    if (const std::string digest = text_at(event, "/digest"); !digest.empty()) {
      advance(digest, count_at(event, "/completed"), count_at(event, "/total"));
    }
    has_succeeded = status == "success";
    return !has_succeeded;
  }

  bool has_succeeded = false;

 private:
  void advance(const std::string& digest, std::uint64_t done, std::uint64_t size) {
    if (!done_by_digest_.contains(digest)) {
      in_all_ += size;
      unverified_.add(digest);
      // A registry tells a model's size only by starting on it.
      check_room(model_, in_all_, unverified_.digests());
    }
    done_ += done - std::exchange(done_by_digest_[digest], done);
    on_progress_("downloading", done_, in_all_);
  }

  const std::string& model_;
  const UnverifiedLayers& unverified_;
  const PullProgress& on_progress_;
  std::map<std::string, std::uint64_t> done_by_digest_;
  std::uint64_t done_ = 0;
  std::uint64_t in_all_ = 0;
};

Error failed_download(const std::string& model, const StreamFailure& failure) {
  if (failure.message.contains("file does not exist")) {
    return Error("the registry has no model " + model, "check its name and tag");
  }
  return Error(std::format("cannot download {}: {}", model, failure.message),
               "check the network and pull again: the download goes on from where it ended");
}

}  // namespace

void pull_local_model(const LocalModel& model, const PullProgress& on_progress, const std::stop_token& stop) {
  if (!is_model_name(model.name)) {
    throw Error(base::Fault::usage, std::format("\"{}\" is not the name of a model", model.name),
                "write it as NAME:TAG; a file or folder needs no download: use --model local:PATH");
  }
  const PullProgress report = on_progress ? on_progress : [](std::string_view, std::uint64_t, std::uint64_t) {};
  const UnverifiedLayers unverified(model.name);
  for (const std::string& digest : unverified.digests()) remove_if_damaged(digest, report, stop);
  if (!model.is_downloaded) check_room(model.name, model.bytes, unverified.digests());

  const ServerLease lease(stop);
  Service service = lease.service();
  service.open_ended = true;
  const bool is_on_this_machine = model.name.starts_with("127.0.0.1:") || model.name.starts_with("localhost:");
  Download download(model.name, unverified, report);
  try {
    stream(
        service, "/api/pull", {{"model", model.name}, {"insecure", is_on_this_machine}},
        [&](const Json& event) { return download.follow(event); }, {}, stop);
  } catch (const StreamFailure& failure) {
    throw failed_download(model.name, failure);
  }
  if (!download.has_succeeded) {
    throw Error(std::format("the download of {} broke off", model.name), "pull again: it goes on from where it ended");
  }
  unverified.clear();
  if (stored_bytes(model.name) == 0) {
    throw Error(model.name + " has no weights that run on this machine", "choose a model that is not a cloud model");
  }
}

}  // namespace sleuth::model
