#include "src/platform/Files.h"

#include <cstdlib>
#include <fstream>
#include <random>

namespace arm_compute::platform
{
std::optional<std::string> read_whole_file(const std::filesystem::path &file)
{
    std::error_code      error;
    const std::uintmax_t size = std::filesystem::file_size(file, error);
    if (error)
    {
        return std::nullopt;
    }
    std::string   bytes(size, 0);
    std::ifstream in(file, std::ios::binary);
    return in.read(bytes.data(), static_cast<std::streamsize>(size)) ? std::optional(std::move(bytes))
                                                                     : std::nullopt;
}

bool replace_file(const std::filesystem::path &file, std::string_view bytes)
{
    const std::filesystem::path temporary_file =
        file.native() + '.' + std::to_string(std::random_device()()) + ".partial";
    std::ofstream out(temporary_file, std::ios::binary);
    out << bytes;
    out.close();

    std::error_code error;
    if (out)
    {
        std::filesystem::rename(temporary_file, file, error);
    }
    const bool is_written = out && !error;
    std::filesystem::remove(temporary_file, error);
    return is_written;
}

std::optional<std::string_view> get_environment_variable(const char *name)
{
    const char *const value = std::getenv(name);
    return value != nullptr ? std::optional<std::string_view>(value) : std::nullopt;
}

std::filesystem::path get_user_cache_directory()
{
    const std::filesystem::path cache = get_environment_variable("XDG_CACHE_HOME").value_or("");
    const std::filesystem::path home  = get_environment_variable("HOME").value_or("");
    return cache.is_absolute() ? cache : home.is_absolute() ? home / ".cache" : std::filesystem::path();
}
} // namespace arm_compute::platform
