#include "serve/desk.hpp"

#include <algorithm>
#include <format>

namespace sleuth::serve {
namespace {

constexpr std::size_t most_files = 200;

std::vector<SharedFile> combined(std::vector<SharedFile> files, const std::vector<SharedFile>& added) {
  std::erase_if(files, [](const SharedFile& file) { return file->origin == File::Origin::sample; });
  for (const SharedFile& file : added) {
    const auto namesake = std::ranges::find(files, file->name, &File::name);
    (namesake == files.end() ? files.emplace_back() : *namesake) = file;
  }
  return files;
}

}  // namespace

Desk::Desk(card::Sources sources, std::shared_ptr<const card::Dataset> dataset, ask::Settings settings)
    : reading_(std::move(sources.reading)), settings_(std::move(settings)) {
  std::vector<SharedFile> files;
  files.reserve(sources.inputs.size());
  for (const std::string& input : sources.inputs)
    files.push_back(std::make_shared<File>(File{.name = input, .input = input}));
  install(std::move(files), std::move(dataset));
}

std::shared_ptr<Workspace> Desk::workspace() const {
  const std::scoped_lock lock(mutex_);
  return workspace_;
}

void Desk::add(std::vector<SharedFile> files, const read::Watch& watch, const Refusal& refuse) {
  const std::scoped_lock lock(changing_);
  std::vector<SharedFile> all = combined(workspace()->files, files);
  if (all.size() > most_files) {
    throw base::Error(std::format("the notebook holds at most {} files", most_files),
                      "name their folder on the command line, which makes one table of those with the same columns");
  }
  try {
    return open(std::move(all), watch);
  } catch (const base::Error&) {
    // Only now is it worth reading each by itself, to keep the good ones.
    const std::size_t refused = std::erase_if(files, [&](const SharedFile& file) {
      base::throw_if_cancelled(watch.stop);
      try {
        static_cast<void>(read({file}, watch));
        return false;
      } catch (const base::Error& error) {
        if (error.fault == base::Fault::cancelled) throw;
        refuse(*file, error);
        return true;
      }
    });
    if (refused == 0) throw;
  }
  if (!files.empty()) open(combined(workspace()->files, files), watch);
}

void Desk::remove(const std::string& name, const read::Watch& watch) {
  const std::scoped_lock lock(changing_);
  std::vector<SharedFile> files = workspace()->files;
  if (std::erase_if(files, [&](const SharedFile& file) { return file->name == name; }) > 0)
    open(std::move(files), watch);
}

void Desk::forget_conversation() {
  const std::scoped_lock lock(changing_);
  const auto current = workspace();
  install(current->files, current->dataset);
}

void Desk::set_share(ask::Share share) {
  const std::scoped_lock lock(mutex_);
  settings_.share = share;
  workspace_->conversation.set_share(share);
}

std::shared_ptr<const card::Dataset> Desk::read(const std::vector<SharedFile>& files, const read::Watch& watch) const {
  card::Sources sources{.reading = files.empty() ? read::Options{} : reading_, .will_query = !files.empty()};
  for (const SharedFile& file : files) sources.inputs.push_back(file->input);
  return std::make_shared<card::Dataset>(sources, watch);
}

void Desk::open(std::vector<SharedFile> files, const read::Watch& watch) {
  auto dataset = read(files, watch);
  install(std::move(files), std::move(dataset));
}

void Desk::install(std::vector<SharedFile> files, std::shared_ptr<const card::Dataset> dataset) {
  const std::scoped_lock lock(mutex_);
  workspace_ = std::make_shared<Workspace>(std::move(files), std::move(dataset), settings_);
}

}  // namespace sleuth::serve
