#include "archives.hpp"

#include <zlib-ng.h>
#include <zstd.h>

#include <cstdint>
#include <format>

namespace sleuth::test {
namespace {

std::string little_endian(std::size_t number, std::size_t size) {
  std::string bytes;
  for (std::size_t i = 0; i < size; ++i) bytes += static_cast<char>(number >> (8 * i));
  return bytes;
}

const std::uint8_t* unsigned_bytes(std::string_view text) { return reinterpret_cast<const std::uint8_t*>(text.data()); }

}  // namespace

std::string gzip(std::string_view content) {
  zng_stream stream{};
  zng_deflateInit2(&stream, 2, Z_DEFLATED, MAX_WBITS + 16, 8, Z_DEFAULT_STRATEGY);
  std::string packed(zng_deflateBound(&stream, content.size()), '\0');
  stream.next_in = unsigned_bytes(content);
  stream.avail_in = static_cast<std::uint32_t>(content.size());
  stream.next_out = reinterpret_cast<std::uint8_t*>(packed.data());
  stream.avail_out = static_cast<std::uint32_t>(packed.size());
  zng_deflate(&stream, Z_FINISH);
  packed.resize(stream.total_out);
  zng_deflateEnd(&stream);
  return packed;
}

std::string zstd(std::string_view content) {
  std::string packed(ZSTD_compressBound(content.size()), '\0');
  packed.resize(ZSTD_compress(packed.data(), packed.size(), content.data(), content.size(), 1));
  return packed;
}

std::string zip(const std::map<std::string, std::string>& files) {
  std::string archive;
  std::string directory;
  for (const auto& [name, content] : files) {
    const std::string size = little_endian(content.size(), 4);
    const std::string fields = little_endian(20, 2) + std::string(8, '\0') +
                               little_endian(zng_crc32_z(0, unsigned_bytes(content), content.size()), 4) + size + size +
                               little_endian(name.size(), 4);
    directory +=
        "PK\1\2" + little_endian(20, 2) + fields + std::string(10, '\0') + little_endian(archive.size(), 4) + name;
    archive += "PK\3\4" + fields + name + content;
  }
  const std::string count = little_endian(files.size(), 2);
  return archive + directory + "PK\5\6" + std::string(4, '\0') + count + count + little_endian(directory.size(), 4) +
         little_endian(archive.size(), 6);
}

std::string workbook(std::string_view sheet, std::string_view strings, std::string_view styles) {
  return zip({
      {"xl/workbook.xml", R"(<workbook><sheets><sheet name="Data" r:id="a"/></sheets></workbook>)"},
      {"xl/_rels/workbook.xml.rels",
       R"(<Relationships><Relationship Id="a" Type="t/worksheet" Target="sheet.xml"/>)"
       R"(<Relationship Id="b" Type="t/styles" Target="/xl/styles.xml"/></Relationships>)"},
      {"xl/sheet.xml", std::format("<worksheet>{}</worksheet>", sheet)},
      {"xl/sharedStrings.xml", std::format("<sst>{}</sst>", strings)},
      {"xl/styles.xml", std::format("<styleSheet>{}</styleSheet>", styles)},
  });
}

}  // namespace sleuth::test
