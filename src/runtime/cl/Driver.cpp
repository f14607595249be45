#include "src/runtime/cl/Driver.h"

#include "src/platform/Fork.h"

#include <atomic>
#include <climits>

namespace arm_compute::gpu
{
namespace
{
constexpr unsigned int driver_unclaimed = UINT_MAX;

constinit std::atomic<unsigned int> driver_fork_generation{driver_unclaimed};
} // namespace

bool is_driver_inherited()
{
    return driver_fork_generation < platform::get_fork_generation();
}

void claim_driver()
{
    TIDEPOOL_THROW_IF(is_driver_inherited(),
                      "OpenCL cannot be used in this process, because its parent used OpenCL before fork(); "
                      "call fork() before the first use of OpenCL, or exec() in the child");
    if (driver_fork_generation == driver_unclaimed)
    {
        driver_fork_generation = platform::get_fork_generation();
    }
}

std::string describe_cl_error(cl_int code)
{
    switch (code)
    {
        case CL_DEVICE_NOT_AVAILABLE:
            return "the device is not available (CL_DEVICE_NOT_AVAILABLE)";
        case CL_COMPILER_NOT_AVAILABLE:
            return "the driver has no compiler (CL_COMPILER_NOT_AVAILABLE)";
        case CL_MEM_OBJECT_ALLOCATION_FAILURE:
            return "the device is out of memory (CL_MEM_OBJECT_ALLOCATION_FAILURE)";
        case CL_OUT_OF_RESOURCES:
            return "the device is out of resources (CL_OUT_OF_RESOURCES)";
        case CL_OUT_OF_HOST_MEMORY:
            return "the host is out of memory (CL_OUT_OF_HOST_MEMORY)";
        case CL_BUILD_PROGRAM_FAILURE:
            return "the build failed (CL_BUILD_PROGRAM_FAILURE)";
        case CL_INVALID_CONTEXT:
            return "the objects are of different contexts (CL_INVALID_CONTEXT)";
        case CL_INVALID_BUFFER_SIZE:
            return "the device does not support the buffer size (CL_INVALID_BUFFER_SIZE)";
        default:
            return format_text("error {}", code);
    }
}

void throw_cl_error(cl_int code, const std::string &action, const char *function_name)
{
    const std::string message = format_text("OpenCL could not {}: {}", action, describe_cl_error(code)) +
                                (function_name != nullptr ? format_text(" in {}", function_name) : "");
    TIDEPOOL_THROW_AS_IF(OutOfMemoryError,
                         code == CL_MEM_OBJECT_ALLOCATION_FAILURE || code == CL_OUT_OF_HOST_MEMORY, "{}",
                         message);
    throw_error("{}", message);
}
} // namespace arm_compute::gpu
