#pragma once

#include <cstddef>
#include <string_view>

namespace sleuth::base {

/// About how many tokens a language model's tokenizer makes of `text`.
[[nodiscard]] std::size_t estimate_tokens(std::string_view text);

}  // namespace sleuth::base
