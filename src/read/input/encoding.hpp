// Text of any encoding as UTF-8.
#pragma once

#include <stop_token>
#include <string>
#include <string_view>

#include "base/error.hpp"
#include "read/input/bytes.hpp"

namespace sleuth::read {

/// Text that was taken for UTF-8 from its start has turned out not to be. Decode it again, looking at all of it.
class NotUtf8 : public base::Error {
 public:
  explicit NotUtf8(const std::string& name) : Error(name + " is not UTF-8 text", "name its encoding with --encoding") {}
};

/// Throws `NotUtf8` unless `text`, a part of `file`, is.
void require_utf8(std::string_view text, const Bytes& file);

struct Decoded {
  Bytes text;  // Without a byte-order mark. The file itself if that is UTF-8, else a copy.
  std::string note;
};

enum class Look { at_start, at_all };

/// `encoding` is the user's, or empty. Throws an Error if the bytes are not text.
[[nodiscard]] Decoded decode(const Bytes& file, const std::string& encoding, Look look, const std::stop_token& stop);

}  // namespace sleuth::read
