#include "read/xlsx/workbook.hpp"

#include <algorithm>
#include <filesystem>
#include <format>
#include <map>
#include <mutex>
#include <set>

#include "base/error.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "read/limits.hpp"
#include "read/xlsx/sheet.hpp"
#include "read/xlsx/xml.hpp"
#include "table/values.hpp"

namespace sleuth::read::xlsx {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t piece_size = 1 << 20;
constexpr std::size_t most_listed = 1 << 17;  // Of relationships, sheets, formats or styles: twice what Excel allows.

/// A part that another refers to.
struct Relation {
  std::string type;  // The last word of it.
  std::string path;
};

struct Tab {
  std::string name;
  const Zip::Entry* entry = nullptr;
};

class Workbook {
 public:
  Workbook(const Zip& zip, const std::string& name, const Watch& watch) : zip_(zip), name_(name), watch_(watch) {
    std::string path = path_of("officeDocument", relations_of(""));
    if (path.empty()) path = "xl/workbook.xml";
    if (!path.ends_with(".xml") || !fs::path(path).filename().string().starts_with("workbook")) {
      throw base::Error(name + " is an Office file, but not an .xlsx workbook",
                        "open it and save its table as .xlsx or CSV");
    }
    relations_ = relations_of(path);
    read_tabs(path);
    if (const std::string styles = path_of("styles", relations_); zip.find(styles) != nullptr) read_styles(styles);
  }

  std::vector<std::shared_ptr<Source>> sheets(std::size_t block_size) {
    std::uint64_t total = 0;
    for (const Tab& tab : tabs_) total += tab.entry->size;
    std::mutex mutex;
    std::uint64_t done = 0;
    const auto on_progress = [&](std::size_t size) {
      base::throw_if_cancelled(watch_.stop);
      const std::scoped_lock lock(mutex);
      if (watch_.progress) watch_.progress(name_, done += size, total);
    };
    std::vector<std::shared_ptr<Source>> sheets(tabs_.size());
    base::in_parallel(tabs_.size() + 1, watch_.stop, [&](std::size_t job, std::size_t) {
      if (job == 0) return read_strings();
      const Tab& tab = tabs_[job - 1];
      sheets[job - 1] = unpack_sheet({name_, tab.name, zip_.open(*tab.entry)}, book_, block_size, on_progress);
    });
    return sheets;
  }

 private:
  [[nodiscard]] base::Error damaged(std::string_view what) const {
    return base::Error(std::format("{} is damaged: {}", name_, base::printable(base::clip(what, 120))),
                       "open it and save it again");
  }

  [[nodiscard]] const Zip::Entry& entry_of(const std::string& path) const {
    const Zip::Entry* entry = zip_.find(path);
    if (entry == nullptr) throw damaged(std::format("it lacks its part {}", path));
    return *entry;
  }

  /// Calls `visit` at each tag of a part. What it reads on from an `element` is all there.
  void for_each_tag(const std::string& path, std::string_view element, const std::function<void(Xml&)>& visit) const {
    for_each_piece(*zip_.open(entry_of(path)), element, piece_size, std::format("{}, {}", name_, base::printable(path)),
                   [&](std::string_view piece) {
                     base::throw_if_cancelled(watch_.stop);
                     for (Xml xml(piece); xml.next();) visit(xml);
                   });
  }

  void check_count(std::size_t count) const {
    if (count > most_listed) throw damaged("it lists more parts or styles than a workbook can have");
  }

  [[nodiscard]] std::map<std::string, Relation> relations_of(const fs::path& part) const {
    std::map<std::string, Relation> relations;
    const std::string list = part.parent_path() / "_rels" / (part.filename().string() + ".rels");
    if (zip_.find(list) == nullptr) return relations;
    for_each_tag(list, "Relationship", [&](Xml& xml) {
      if (!xml.opens("Relationship")) return;
      const std::string_view type = xml.attribute("Type");
      const fs::path target = part.parent_path() / decoded(xml.attribute("Target").substr(0, 1024));
      relations[std::string(xml.attribute("Id"))] = {std::string(type.substr(type.rfind('/') + 1)),
                                                     target.lexically_normal().relative_path()};
      check_count(relations.size());
    });
    return relations;
  }

  static std::string path_of(std::string_view type, const std::map<std::string, Relation>& relations) {
    for (const auto& [id, relation] : relations) {
      if (relation.type == type) return relation.path;
    }
    return {};
  }

  void read_tabs(const std::string& path) {
    std::set<const Zip::Entry*> seen;
    for_each_tag(path, "sheet", [&](Xml& xml) {
      if (xml.opens("workbookPr"))
        book_->counts_from_1904 |= xml.attribute("date1904") == "1" || xml.attribute("date1904") == "true";
      if (!xml.opens("sheet")) return;
      const std::string name = decoded(xml.attribute("name"));
      const auto relation = relations_.find(std::string(xml.attribute("id")));
      if (relation == relations_.end()) {
        if (xml.attribute("id").empty()) return;  // An old kind of macro sheet.
        throw damaged(std::format("it lacks the sheet \"{}\"", name));
      }
      if (relation->second.type != "worksheet") return;
      const Zip::Entry* entry = &entry_of(relation->second.path);
      if (seen.insert(entry).second) tabs_.push_back({name.empty() ? "Sheet" : name, entry});
    });
  }

  void read_styles(const std::string& path) {
    std::map<std::size_t, NumberFormat> custom;
    bool is_in_cell_styles = false;
    for_each_tag(path, "xf", [&](Xml& xml) {
      if (xml.name() == "cellXfs") is_in_cell_styles = !xml.closes("cellXfs");
      const std::size_t id = to_index(xml.attribute("numFmtId"));
      if (xml.opens("numFmt")) custom[id] = parse_format(decoded(xml.attribute("formatCode")));
      if (xml.opens("xf") && is_in_cell_styles)
        book_->formats.push_back(custom.contains(id) ? custom[id] : built_in_format(id));
      check_count(std::max(custom.size(), book_->formats.size() / 8));
    });
  }

  void read_strings() {
    std::string path = path_of("sharedStrings", relations_);
    if (path.empty()) path = "xl/sharedStrings.xml";
    if (zip_.find(path) != nullptr) {
      for_each_tag(path, "si", [&](Xml& xml) {
        if (!xml.opens("si")) return;
        xml.append_string("si", book_->strings);
        book_->string_starts.push_back(static_cast<std::uint32_t>(book_->strings.size()));
        if (book_->strings.size() + 4 * book_->string_starts.size() <= limits::workbook_text_bytes) return;
        throw base::Error(std::format("{} has more than {} MiB of different texts, the most that sleuth reads", name_,
                                      limits::workbook_text_bytes >> 20),
                          "save its sheets as CSV");
      });
    }
    book_->strings.append(table::text_padding, '\0');
  }

  const Zip& zip_;
  const std::string& name_;
  const Watch& watch_;
  std::map<std::string, Relation> relations_;
  std::vector<Tab> tabs_;
  std::shared_ptr<Book> book_ = std::make_shared<Book>();
};

}  // namespace

bool is_package(const Zip& zip) {
  return zip.find("[Content_Types].xml") != nullptr || zip.find("xl/workbook.xml") != nullptr;
}

std::vector<std::shared_ptr<Source>> open(const Zip& zip, const std::string& name, const Watch& watch,
                                          std::size_t block_size) {
  return Workbook(zip, name, watch).sheets(block_size);
}

}  // namespace sleuth::read::xlsx
