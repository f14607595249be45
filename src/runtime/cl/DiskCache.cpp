#include "src/runtime/cl/DiskCache.h"

#include "src/core/ErrorFormat.h"
#include "src/platform/Files.h"

#include <algorithm>
#include <cstring>

namespace arm_compute::gpu
{
namespace fs = std::filesystem;

namespace
{
/// Only files whose names contain this are ever removed.
constexpr std::string_view file_suffix = ".tidepool-program";

struct RecordHeader
{
    std::uint64_t name_size;
    std::uint64_t binary_size;
    /// Of the name and the binary, which follow.
    std::uint64_t checksum;
};

std::uint64_t compute_checksum(std::string_view bytes)
{
    return std::hash<std::string_view>()(bytes);
}
} // namespace

fs::path DiskCache::get_default_directory()
{
    if (const auto directory = platform::get_environment_variable("TIDEPOOL_CACHE_DIR"))
    {
        return *directory;
    }
    const fs::path user_directory = platform::get_user_cache_directory();
    return user_directory.empty() ? user_directory : user_directory / "tidepool";
}

std::optional<NamedBinary> DiskCache::find(const std::string &name) const
{
    std::vector<NamedBinary> found =
        is_enabled() ? read_binaries(get_file_path(name)) : std::vector<NamedBinary>();
    if (found.empty() || found.front().name != name)
    {
        return std::nullopt;
    }
    std::error_code ignored;
    fs::last_write_time(get_file_path(name), fs::file_time_type::clock::now(), ignored);
    return std::move(found.front());
}

void DiskCache::store(const NamedBinary &binary) const
{
    std::error_code ignored;
    fs::create_directories(_directory, ignored);
    if (is_enabled() && write_binaries(get_file_path(binary.name), {binary}))
    {
        evict();
    }
}

fs::path DiskCache::get_file_path(const std::string &name) const
{
    return _directory / format_text("{:x}{}", std::hash<std::string>()(name), file_suffix);
}

void DiskCache::evict() const
{
    struct File
    {
        fs::file_time_type last_used;
        std::uintmax_t     size;
        fs::path           path;
    };
    std::vector<File> files;
    std::error_code   error;
    for (fs::directory_iterator entry(_directory, error); entry != fs::directory_iterator();
         entry.increment(error))
    {
        // Another process may remove a file at any moment.
        const std::uintmax_t size = entry->file_size(error);
        if (!error && entry->path().filename().native().contains(file_suffix))
        {
            files.push_back({entry->last_write_time(error), size, entry->path()});
        }
    }
    std::ranges::sort(files, std::greater(), &File::last_used);
    std::uintmax_t total_bytes = 0;
    for (const File &file : files)
    {
        total_bytes += file.size;
        if (total_bytes > _capacity)
        {
            fs::remove(file.path, error);
        }
    }
}

std::vector<NamedBinary> read_binaries(const std::filesystem::path &file)
{
    const std::string bytes = platform::read_whole_file(file).value_or("");

    std::vector<NamedBinary> binaries;
    for (std::string_view remaining = bytes; remaining.size() >= sizeof(RecordHeader);)
    {
        RecordHeader header{};
        std::memcpy(&header, remaining.data(), sizeof header);
        remaining.remove_prefix(sizeof header);
        if (header.name_size > remaining.size() || header.binary_size > remaining.size() - header.name_size)
        {
            break;
        }
        const std::string_view record = remaining.substr(0, header.name_size + header.binary_size);
        remaining.remove_prefix(record.size());
        if (compute_checksum(record) == header.checksum)
        {
            binaries.push_back({std::string(record.substr(0, header.name_size)),
                                {record.begin() + header.name_size, record.end()}});
        }
    }
    return binaries;
}

bool write_binaries(const std::filesystem::path &file, const std::vector<NamedBinary> &binaries)
{
    std::string bytes;
    for (const NamedBinary &binary : binaries)
    {
        const std::string  record = binary.name + std::string(binary.bytes.begin(), binary.bytes.end());
        const RecordHeader header{binary.name.size(), binary.bytes.size(), compute_checksum(record)};
        bytes.append(reinterpret_cast<const char *>(&header), sizeof header).append(record);
    }
    return platform::replace_file(file, bytes);
}
} // namespace arm_compute::gpu
