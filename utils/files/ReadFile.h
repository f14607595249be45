#pragma once

#include "src/core/ErrorFormat.h"

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <string>

namespace arm_compute::utils
{
/// All of a file or a pipe.
inline std::string read_file(const std::filesystem::path &path)
{
    std::ifstream file(path, std::ios::binary);
    file.peek(); // A directory opens, and fails only when it is read.
    if (file.fail())
    {
        throw_error("cannot read {}: {}", path.string(), std::strerror(errno));
    }
    return {std::istreambuf_iterator<char>(file), {}};
}

inline std::string_view strip_byte_order_mark(std::string_view text)
{
    constexpr std::string_view mark = "\xEF\xBB\xBF";
    return text.substr(text.starts_with(mark) ? mark.size() : 0);
}
} // namespace arm_compute::utils
