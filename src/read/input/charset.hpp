#pragma once

#include <iconv.h>

#include <string>
#include <string_view>

namespace sleuth::read {

/// Converts to UTF-8 from an encoding that iconv knows.
class Converter {
 public:
  /// Throws an Error if it does not.
  explicit Converter(const std::string& encoding);
  Converter(const Converter&) = delete;
  Converter& operator=(const Converter&) = delete;
  ~Converter();

  /// Moves whole characters from `bytes` to the end of `out`. False if it stopped at one that is invalid.
  bool convert(std::string_view& bytes, std::string& out);

 private:
  iconv_t state_;
};

/// The likeliest encoding of `lines`, which are not UTF-8.
[[nodiscard]] std::string guess_encoding(std::string_view lines);

}  // namespace sleuth::read
