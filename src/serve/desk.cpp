#include "serve/desk.hpp"

#include <algorithm>
#include <format>

namespace sleuth::serve {
namespace {

constexpr std::size_t most_files = 200;

Contents combined(Contents contents, const std::vector<SharedFile>& added) {
  std::vector<SharedFile>& files = contents.files;
  std::erase_if(files, [](const SharedFile& file) { return file->origin == File::Origin::sample; });
  for (const SharedFile& file : added) {
    const auto namesake = std::ranges::find(files, file->name, &File::name);
    (namesake == files.end() ? files.emplace_back() : *namesake) = file;
  }
  if (files.size() > most_files) {
    throw base::Error(std::format("the notebook holds at most {} files", most_files),
                      "name their folder on the command line, which makes one table of those with the same columns");
  }
  return contents;
}

std::shared_ptr<const card::Dataset> dataset_of(const Contents& contents, const read::Watch& watch) {
  if (contents.files.empty()) return std::make_shared<card::Dataset>(card::Sources{.will_query = false});
  card::Sources sources{.reading = contents.reading};
  for (const SharedFile& file : contents.files) sources.inputs.push_back(file->input);
  return std::make_shared<card::Dataset>(sources, watch);
}

}  // namespace

Desk::Desk(card::Sources sources, std::shared_ptr<const card::Dataset> dataset, ask::Settings settings)
    : settings_(std::move(settings)) {
  Contents contents{.reading = std::move(sources.reading)};
  for (const std::string& input : sources.inputs) {
    contents.files.push_back(std::make_shared<File>(File{.name = input, .input = input}));
  }
  install(std::move(contents), std::move(dataset));
}

std::shared_ptr<Workspace> Desk::workspace() const {
  const std::scoped_lock lock(mutex_);
  return workspace_;
}

Contents Desk::contents() const { return workspace()->contents; }

void Desk::add(std::vector<SharedFile> files, const read::Watch& watch, const Refusal& refuse) {
  const std::scoped_lock lock(changing_);
  const Contents before = contents();
  Contents all = combined(before, files);
  try {
    return open(std::move(all), watch);
  } catch (const base::Error&) {
    // Only now is it worth reading each by itself, to keep the good ones.
    const std::size_t refused = std::erase_if(files, [&](const SharedFile& file) {
      base::throw_if_cancelled(watch.stop);
      try {
        dataset_of({{file}, before.reading}, watch);
        return false;
      } catch (const base::Error& error) {
        if (error.fault == base::Fault::cancelled) throw;
        refuse(*file, error);
        return true;
      }
    });
    if (refused == 0) throw;
  }
  if (!files.empty()) open(combined(before, files), watch);
}

void Desk::remove(const std::string& name, const read::Watch& watch) {
  const std::scoped_lock lock(changing_);
  Contents rest = contents();
  if (std::erase_if(rest.files, [&](const SharedFile& file) { return file->name == name; }) > 0)
    open(std::move(rest), watch);
}

void Desk::read_again(read::Options reading, const read::Watch& watch) {
  const std::scoped_lock lock(changing_);
  open({contents().files, std::move(reading)}, watch);
}

void Desk::forget_conversation() {
  const std::scoped_lock lock(changing_);
  install(contents(), workspace()->dataset);
}

void Desk::set_share(ask::Share share) {
  const std::scoped_lock lock(mutex_);
  settings_.share = share;
  workspace_->conversation.set_share(share);
}

void Desk::open(Contents contents, const read::Watch& watch) {
  auto dataset = dataset_of(contents, watch);
  install(std::move(contents), std::move(dataset));
}

void Desk::install(Contents contents, std::shared_ptr<const card::Dataset> dataset) {
  const std::scoped_lock lock(mutex_);
  const std::size_t edition = workspace_ ? workspace_->edition + 1 : 0;
  workspace_ = std::make_shared<Workspace>(edition, std::move(contents), std::move(dataset), settings_);
}

}  // namespace sleuth::serve
