#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace arm_compute::platform
{
/// Empty unless `file` is a readable regular file.
std::optional<std::string> read_whole_file(const std::filesystem::path &file);

/// Replaces `file` atomically. Returns whether it succeeded.
bool replace_file(const std::filesystem::path &file, std::string_view bytes);

/// Empty if the variable `name` is not set.
std::optional<std::string_view> get_environment_variable(const char *name);

/// $XDG_CACHE_HOME, or else $HOME/.cache. Empty if neither variable is an absolute path.
std::filesystem::path get_user_cache_directory();
} // namespace arm_compute::platform
