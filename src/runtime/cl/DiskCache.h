// Program binaries on disk, for the cache and save_program_cache_to_file(). Each record has a
// checksum, so a truncated or corrupt file yields only its intact records.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace arm_compute::gpu
{
struct NamedBinary
{
    std::string                name;
    std::vector<unsigned char> bytes;
};

/// Empty if `file` cannot be read.
std::vector<NamedBinary> read_binaries(const std::filesystem::path &file);

/// Replaces `file` atomically. Returns whether it succeeded.
bool write_binaries(const std::filesystem::path &file, const std::vector<NamedBinary> &binaries);

/// One file per program binary, in a directory that any number of processes share. No call fails: a program
/// that is not found is built again, and a failed write is ignored.
class DiskCache
{
public:
    /// In bytes; enough for several hundred programs.
    static constexpr std::uintmax_t default_capacity = std::uintmax_t{256} << 20;

    /// TIDEPOOL_CACHE_DIR, or else tidepool in the user's cache directory. Empty, which disables the cache,
    /// if that variable is empty or there is no such directory.
    static std::filesystem::path get_default_directory();

    explicit DiskCache(std::filesystem::path directory = get_default_directory(),
                       std::uintmax_t        capacity  = default_capacity)
        : _directory(std::move(directory)), _capacity(capacity)
    {
    }

    bool is_enabled() const { return !_directory.empty(); }

    std::optional<NamedBinary> find(const std::string &name) const;

    /// Also evicts the least recently used programs, down to the capacity.
    void store(const NamedBinary &binary) const;

private:
    std::filesystem::path get_file_path(const std::string &name) const;
    void                  evict() const;

    std::filesystem::path _directory;
    std::uintmax_t        _capacity;
};
} // namespace arm_compute::gpu
