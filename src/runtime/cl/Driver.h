// Guards the calls to the OpenCL driver. Its errors become std::runtime_error, naming the action and the
// meaning of the error code. It does not survive fork(): a child lacks the driver's threads, and so waits for
// them for ever.
#pragma once

#include "arm_compute/core/CL/OpenCL.h"
#include "src/core/ErrorFormat.h"

namespace arm_compute::gpu
{
/// Whether an ancestor process used the driver before it forked this one. Destructors must then leak their
/// handles.
bool is_driver_inherited();

/// Precedes calls to the driver. Records that this process uses it, or throws if is_driver_inherited().
void claim_driver();

/// Such as "the device is out of memory (CL_MEM_OBJECT_ALLOCATION_FAILURE)".
std::string describe_cl_error(cl_int code);

/// Throws the error "OpenCL could not `action`: ...", as an OutOfMemoryError if `code` means that.
[[noreturn]] void throw_cl_error(cl_int code, const std::string &action, const char *function_name = nullptr);

/// Calls `function`, which uses the C++ bindings. The formatted `action` is for throw_cl_error().
template <typename Function, typename... Arguments>
decltype(auto) call_opencl(const Function &function, std::format_string<const Arguments &...> action,
                           const Arguments &...arguments)
{
    claim_driver();
    try
    {
        return function();
    }
    catch (const cl::Error &error)
    {
        throw_cl_error(error.err(), format_text(action, arguments...), error.what());
    }
}

/// The same for the result of a call to the C API.
template <typename... Arguments>
void require_success(cl_int code, std::format_string<const Arguments &...> action,
                     const Arguments &...arguments)
{
    if (code != CL_SUCCESS)
    {
        throw_cl_error(code, format_text(action, arguments...));
    }
}
} // namespace arm_compute::gpu
