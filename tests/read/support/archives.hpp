// Writers of the containers that sleuth reads.
#pragma once

#include <map>
#include <string>
#include <string_view>

namespace sleuth::test {

[[nodiscard]] std::string gzip(std::string_view content);
[[nodiscard]] std::string zstd(std::string_view content);
/// The files, by name, are stored as they are.
[[nodiscard]] std::string zip(const std::map<std::string, std::string>& files);

/// A workbook of one sheet, from what stands within each part's root element.
[[nodiscard]] std::string workbook(std::string_view sheet, std::string_view strings = {}, std::string_view styles = {});

}  // namespace sleuth::test
