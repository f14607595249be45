// A read-only mapping of a file that another process may truncate or overwrite.
//
// A private copy would double the peak memory and the time of loading a model, so the file is mapped, and
// readers ask has_changed() when they have finished. A read past the end of a truncated file raises SIGBUS.
// While any file is mapped, a handler replaces such pages with zeros, and passes every other SIGBUS on to the
// program's own handler.
#pragma once

#include "src/platform/InputFile.h"

#include <atomic>
#include <memory>
#include <string_view>

namespace arm_compute::platform
{
class MappedFile
{
public:
    /// The mapping that contains `address`, or null. The caller must keep the memory at `address` alive.
    static const MappedFile *find_by_address(const void *address);

    /// `file` must not be empty. `name` is for the caller's error messages.
    MappedFile(std::unique_ptr<InputFile> file, std::string name);
    MappedFile(const MappedFile &)            = delete;
    MappedFile &operator=(const MappedFile &) = delete;
    ~MappedFile();

    std::string_view   get_bytes() const { return {_address.get(), _file->size()}; }
    const std::string &get_name() const { return _name; }

    /// Whether any bytes that have been read so far may differ from the file's at the time it was opened.
    bool has_changed() const { return _has_faulted || _file->has_changed(); }

    /// For the signal handler. Makes all of the mapping read as zeros, and returns false if it cannot.
    bool replace_with_zeros() const;

private:
    struct Unmapper
    {
        void operator()(char *address) const;

        std::size_t size_bytes;
    };

    std::unique_ptr<InputFile>      _file;
    std::string                     _name;
    std::unique_ptr<char, Unmapper> _address;
    mutable std::atomic<bool>       _has_faulted{false};
};
} // namespace arm_compute::platform
