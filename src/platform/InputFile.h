// A regular file that is open for reading, and that can tell whether it has been written since.
#pragma once

#include <sys/stat.h>

#include <cstddef>
#include <filesystem>

namespace arm_compute::platform
{
/// Its errors are std::runtime_error, and do not name the file.
class InputFile
{
public:
    /// Waits, for one tick of the file system's clock at most, if the file has just been written.
    explicit InputFile(const std::filesystem::path &path);
    InputFile(const InputFile &)            = delete;
    InputFile &operator=(const InputFile &) = delete;
    ~InputFile();

    int         get_descriptor() const { return _descriptor; }
    std::size_t size() const { return static_cast<std::size_t>(_initial_status.st_size); }

    /// Whether the process has used half of its file descriptors, so that this one should not be kept open.
    bool is_descriptor_scarce() const;

    /// Copies size() bytes to `destination`. Returns false if the file has been truncated.
    bool read_all(char *destination) const;

    /// Whether the contents may differ from those at construction. Renaming, linking, deleting or replacing
    /// the file leaves them as they are.
    bool has_changed() const;

private:
    std::filesystem::path _absolute_path;
    int                   _descriptor = -1;
    struct stat           _initial_status{};
};
} // namespace arm_compute::platform
