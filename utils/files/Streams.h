// File streams that throw std::system_error, naming the file, where the standard ones only set a flag.
#pragma once

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <system_error>

namespace arm_compute::utils
{
inline std::ifstream open_file(const std::filesystem::path &path)
{
    std::ifstream stream(path, std::ios::binary);
    if (!stream)
    {
        throw std::system_error(errno, std::generic_category(), "cannot open " + path.string());
    }
    return stream;
}

/// Replaces the file with what `write(std::ostream &)` produces.
template <typename Writer>
void write_file(const std::filesystem::path &path, Writer &&write)
{
    std::ofstream stream(path, std::ios::binary);
    if (stream)
    {
        write(stream);
        stream.close();
    }
    if (!stream)
    {
        throw std::system_error(errno, std::generic_category(), "cannot write " + path.string());
    }
}
} // namespace arm_compute::utils
