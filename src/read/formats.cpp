#include "read/formats.hpp"

#include <array>
#include <format>

#include "base/error.hpp"
#include "base/text.hpp"
#include "read/csv/source.hpp"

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
    {"\xFD" "7zXZ", "compressed with xz", unpack},
    {"BZh91AY", "compressed with bzip2", unpack},
    {"7z\xBC\xAF", "a 7-Zip archive", unpack},
    {"Rar!\x1A", "a RAR archive", unpack},
});

base::Error unread(const Bytes& file, std::string_view what, std::string_view remedy) {
  return base::Error(std::format("{} is {}, which sleuth does not read", file.name(), what), std::string(remedy));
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

bool is_parquet(const Bytes& file) {
  const std::string start = file.read(0, 5);
  if (!start.starts_with("PAR1")) return false;
  if (file.size() >= 12 && file.read(file.size() - 4, 4) == "PAR1") return true;
  if (start != "PAR1\x15") return false;
  throw base::Error(std::format("{}: the Parquet file is cut off after byte {}", file.name(), file.size()), "get or save it again");
}

std::vector<std::shared_ptr<Source>> open_sources(const Bytes& file, const Settings& settings, Look look,
                                                  const Watch& watch) {
  const std::string start = file.read(0, 512);
  for (const Unread& format : unread_formats) {
    if (start.starts_with(format.start)) throw unread(file, format.what, format.remedy);
  }
  if (start.size() == 512 && start.substr(257, 5) == "ustar") throw unread(file, "a tar archive", unpack);

  const auto [text, note] = decode(file, settings.options.encoding, look, watch.stop);
  refuse_markup(text);
  const std::shared_ptr<Source> source = csv::open(text, settings.delimiter);
  if (!note.empty()) source->notes.push_back(note);
  return {source};
}

}  // namespace sleuth::read
