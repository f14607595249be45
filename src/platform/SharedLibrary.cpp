#include "src/platform/SharedLibrary.h"

#include <dlfcn.h>

namespace arm_compute::platform
{
std::expected<SharedLibrary, std::string> SharedLibrary::open(const char *name)
{
    if (void *const handle = dlopen(name, RTLD_NOW | RTLD_LOCAL))
    {
        return SharedLibrary(handle);
    }
    return std::unexpected(dlerror());
}

std::optional<SharedLibrary> SharedLibrary::find_loaded(const char *symbol)
{
    Dl_info own_library{};
    dladdr(reinterpret_cast<void *>(&find_loaded), &own_library);
    // The first skips Tidepool's own definition, but sees no preloaded library from a Python module.
    for (void *const handle : {RTLD_NEXT, RTLD_DEFAULT})
    {
        Dl_info defining_library{};
        if (dladdr(dlsym(handle, symbol), &defining_library) != 0 &&
            defining_library.dli_fbase != own_library.dli_fbase)
        {
            return SharedLibrary(handle);
        }
    }
    return std::nullopt;
}

void *SharedLibrary::find_symbol(const char *name) const
{
    return dlsym(_handle, name);
}
} // namespace arm_compute::platform
