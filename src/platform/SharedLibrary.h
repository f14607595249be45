// Shared libraries that are opened at run time. They are never closed.
#pragma once

#include <expected>
#include <optional>
#include <string>

namespace arm_compute::platform
{
class SharedLibrary
{
public:
    /// Opens `name`, a path or a name for the dynamic linker to search for. The error is the linker's
    /// message.
    static std::expected<SharedLibrary, std::string> open(const char *name);

    /// The process's loaded libraries, LD_PRELOAD's included, if they define `symbol` outside Tidepool.
    static std::optional<SharedLibrary> find_loaded(const char *symbol);

    /// Returns null if there is no such symbol.
    template <typename Function>
    Function *find_function(const char *name) const
    {
        return reinterpret_cast<Function *>(find_symbol(name));
    }

private:
    explicit SharedLibrary(void *handle) : _handle(handle) {}

    void *find_symbol(const char *name) const;

    void *_handle;
};
} // namespace arm_compute::platform
