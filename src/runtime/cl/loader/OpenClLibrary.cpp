#include "src/runtime/cl/loader/OpenClLibrary.h"

#include "src/platform/Files.h"
#include "src/platform/SharedLibrary.h"
#include "src/platform/Singleton.h"

#include <array>
#include <optional>
#include <span>

namespace arm_compute::gpu
{
namespace
{
using platform::SharedLibrary;

constexpr auto opencl_library_names = std::to_array<const char *>({
    // The ICD loader, or on Android the vendor's library.
    "libOpenCL.so.1",
    "libOpenCL.so",
    // Mali's and Adreno's drivers, and the wrappers of Pixel phones and Android Automotive.
    "libGLES_mali.so",
    "libmali.so",
    "libOpenCL_adreno.so",
    "libOpenCL-pixel.so",
    "libOpenCL-car.so",
    // A program outside an Android application does not search the vendor's directories.
    "/vendor/lib64/libOpenCL.so",
    "/vendor/lib64/egl/libGLES_mali.so",
    "/System/Library/Frameworks/OpenCL.framework/OpenCL",
});

class OpenClLibrary
{
public:
    OpenClLibrary()
    {
        const std::string requested_name(
            platform::get_environment_variable("TIDEPOOL_CL_LIBRARY").value_or(""));
        if (!requested_name.empty())
        {
            open_first(std::array{requested_name.c_str()});
        }
        // The program may link a library of its own choice, and a simulator such as Oclgrind is preloaded.
        else if (const auto loaded = SharedLibrary::find_loaded("clGetPlatformIDs");
                 !loaded || !try_use(*loaded))
        {
            open_first(opencl_library_names);
        }
    }

    void *find_function(const char *name) const
    {
        if (_load_pointer != nullptr)
        {
            return _load_pointer(name);
        }
        return _library ? reinterpret_cast<void *>(_library->find_function<void()>(name)) : nullptr;
    }

    const std::string &get_error() const { return _error; }

private:
    /// If none is usable, keeps the error of the first, which is the usual name.
    void open_first(std::span<const char *const> names)
    {
        for (const char *const name : names)
        {
            const std::expected<SharedLibrary, std::string> library = SharedLibrary::open(name);
            if (library && try_use(*library))
            {
                _error.clear();
                return;
            }
            if (_error.empty())
            {
                _error = library ? std::string(name) + " has no clGetPlatformIDs()" : library.error();
            }
        }
    }

    bool try_use(SharedLibrary library)
    {
        // Android's wrappers export these two functions instead of OpenCL's.
        _library      = library;
        _load_pointer = library.find_function<void *(const char *)>("loadOpenCLPointer");
        if (auto *const enable_opencl = library.find_function<void()>("enableOpenCL"))
        {
            enable_opencl();
        }
        if (find_function("clGetPlatformIDs") == nullptr)
        {
            _library.reset();
            _load_pointer = nullptr;
        }
        return _library.has_value();
    }

    std::optional<SharedLibrary> _library;
    void *(*_load_pointer)(const char *) = nullptr;
    std::string _error;
};

const OpenClLibrary &get_opencl_library()
{
    return platform::get_singleton([] { return OpenClLibrary(); });
}
} // namespace

void *find_opencl_function(const char *name)
{
    return get_opencl_library().find_function(name);
}

const std::string &get_opencl_library_error()
{
    return get_opencl_library().get_error();
}
} // namespace arm_compute::gpu
