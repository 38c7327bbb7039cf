#include "read/formats.hpp"

#include <algorithm>
#include <array>
#include <format>

#include "base/error.hpp"
#include "base/text.hpp"
#include "read/csv/source.hpp"
#include "read/input/zip.hpp"
#include "read/json/outline.hpp"
#include "read/json/source.hpp"
#include "read/xlsx/workbook.hpp"

namespace sleuth::read {
namespace {

using namespace std::string_view_literals;

struct Unread {
  std::string_view start;
  std::string_view what;
  std::string_view remedy;
};

constexpr std::string_view resave = "open it in a spreadsheet program and save it as .xlsx or CSV";
constexpr std::string_view unpack = "unpack it first; sleuth reads gzip, zstd and zip";
constexpr auto unread_formats = std::to_array<Unread>({
    {"\xD0\xCF\x11\xE0", "an old Excel file (.xls) or a workbook with a password",
     "open it in a spreadsheet program and save it as .xlsx or CSV, with no password"},
    {"%PDF-", "a PDF document", "export its table as CSV or .xlsx"},
    {"SQLite format 3", "an SQLite database", "export a table as CSV"},
    {"ARROW1\0"sv, "an Arrow file", "save it as Parquet"},
    {"\xFD"
     "7zXZ",
     "compressed with xz", unpack},
    {"BZh91AY", "compressed with bzip2", unpack},
    {"7z\xBC\xAF", "a 7-Zip archive", unpack},
    {"Rar!\x1A", "a RAR archive", unpack},
});

base::Error unread(const Bytes& file, std::string_view what, std::string_view remedy) {
  return base::Error(std::format("{} is {}, which sleuth does not read", file.name(), what), std::string(remedy));
}

/// Without the lines of backticks that a chat or a read-me puts round data.
Bytes without_fence(const Bytes& text) {
  const std::string start = text.read(0, 32);
  if (!start.starts_with("```") || !start.contains('\n')) return text;
  const Bytes inner = text.part(start.find('\n') + 1);
  const std::uint64_t tail = inner.size() - std::min<std::uint64_t>(inner.size(), 16);
  const std::size_t fence = inner.read(tail, 16).rfind("```");
  return fence == std::string::npos ? inner : inner.part(0, tail + fence);
}

Bytes after_comments(const Bytes& text) {
  const std::string start = text.read(0, 2048);
  std::string_view rest = start;
  while ((rest.starts_with("//") || rest.starts_with('#')) && rest.contains('\n'))
    rest.remove_prefix(rest.find('\n') + 1);
  return text.part(start.size() - rest.size());
}

void refuse_markup(const Bytes& text) {
  const std::string start = text.read(0, 64);
  if (!base::trim(start).starts_with('<')) return;
  const std::string lower = base::fold(start);
  for (const std::string_view tag : {"<!doctype", "<html", "<table", "<?xml", "<meta ", "<head>"}) {
    if (lower.starts_with(tag)) throw unread(text, "a web page or XML", resave);
  }
}

}  // namespace

Bytes unpacked(const Bytes& file, const Watch& watch) {
  if (const Compression compression = compression_of(file); compression != Compression::none) {
    return inflated(*Inflater::open(file, compression), file, watch);
  }
  if (!Zip::is_zip(file)) return file;
  const Zip zip(file);
  std::vector<Zip::Entry> contents = zip.entries();
  std::erase_if(contents, [](const Zip::Entry& entry) {
    return entry.name.ends_with('/') || entry.name.starts_with("__macosx/") || entry.name.ends_with(".ds_store");
  });
  return contents.size() == 1 ? inflated(*zip.open(contents[0]), file, watch) : file;
}

bool is_parquet(const Bytes& file) {
  const std::string start = file.read(0, 5);
  if (!start.starts_with("PAR1")) return false;
  if (file.size() >= 12 && file.read(file.size() - 4, 4) == "PAR1") return true;
  if (start != "PAR1\x15") return false;
  throw base::Error(std::format("{}: the Parquet file is cut off after byte {}", file.name(), file.size()),
                    "get or save it again");
}

std::vector<std::shared_ptr<Source>> open_sources(const Bytes& file, const Settings& settings, Look look,
                                                  const Watch& watch) {
  const std::string start = file.read(0, 512);
  for (const Unread& format : unread_formats) {
    if (start.starts_with(format.start)) throw unread(file, format.what, format.remedy);
  }
  if (start.size() == 512 && start.substr(257, 5) == "ustar") throw unread(file, "a tar archive", unpack);

  if (Zip::is_zip(file)) {
    const Zip zip(file);
    if (xlsx::is_package(zip)) return xlsx::open(zip, file.name(), watch);
    if (zip.find("content.xml") != nullptr) throw unread(file, "an OpenDocument file (.ods)", resave);
    throw unread(file, "a zip of several files", "unpack it, and name the folder or the files");
  }

  const auto [decoded, note] = decode(file, settings.options.encoding, look, watch.stop);
  const Bytes text = without_fence(decoded);
  const Bytes records = after_comments(text);
  refuse_markup(text);
  const bool is_json = settings.delimiter == 0 && json::starts_as_json(records);
  auto sources = is_json ? json::open(records, watch.stop)
                         : std::vector<std::shared_ptr<Source>>{csv::open(text, settings.delimiter)};
  for (const auto& source : sources) {
    if (!note.empty()) source->note(note);
  }
  return sources;
}

}  // namespace sleuth::read
