#include "cli/save.hpp"

#include <format>
#include <utility>

#include "ask/saved.hpp"
#include "base/error.hpp"
#include "base/file.hpp"
#include "render/report.hpp"

namespace sleuth::cli {
namespace {

namespace fs = std::filesystem;

bool is_report(const fs::path& file) { return fs::is_regular_file(file) && render::is_report(base::read_file(file)); }

}  // namespace

SaveTarget::SaveTarget(const std::string& name, const card::Dataset& dataset) : dataset_(dataset) {
  fs::path stem = name;
  if (stem.extension() == ".json" || stem.extension() == ".md") stem.replace_extension();
  if (!stem.has_filename())
    throw base::Error(base::Fault::usage, "saving needs a name", "give one such as reports/march");
  json_ = stem.string() + ".json";
  markdown_ = stem.string() + ".md";
  if (stem.has_parent_path() && !fs::is_directory(stem.parent_path())) {
    throw base::Error(stem.parent_path().string() + " is not a folder", "make it first, or choose another name");
  }
  for (const auto& [file, is_ours] : {std::pair(json_, &ask::is_saved_answer), std::pair(markdown_, &is_report)}) {
    dataset.require_not_an_input(file);
    if (fs::exists(file) && !is_ours(file))
      throw base::Error(file.string() + " exists and is not a saved answer", "choose another name, or move that file");
  }
}

std::string SaveTarget::write(const ask::Answer& answer, const card::Sources& sources,
                              const std::string& definitions) const {
  base::AtomicFile json(json_);
  base::AtomicFile markdown(markdown_);
  json.write(base::dump(ask::saved_json(answer, dataset_, sources, definitions, json_.parent_path()), true) + "\n");
  markdown.write(render::report({&answer, 1}));
  json.commit();
  markdown.commit();
  return std::format("Saved {} and {}.", json_.string(), markdown_.string());
}

}  // namespace sleuth::cli
