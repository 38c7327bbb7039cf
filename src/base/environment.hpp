// What the process learns from its surroundings.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace sleuth::base {

[[nodiscard]] std::string_view version();

/// The variable's value; nothing if it is unset or empty.
[[nodiscard]] std::optional<std::string> environment_variable(const std::string& name);

/// Those that this process may run on.
[[nodiscard]] std::size_t usable_cores();

[[nodiscard]] std::filesystem::path home_folder();
[[nodiscard]] std::filesystem::path temp_folder();
/// `SLEUTH_CACHE`, else `sleuth` in XDG's cache folder. It may not exist yet.
[[nodiscard]] std::filesystem::path cache_folder();

/// `libexec/sleuth` beside the running program's folder: where the programs that ship with sleuth are.
[[nodiscard]] std::filesystem::path libexec_folder();

}  // namespace sleuth::base
