// Opens the system's OpenCL library at its first use, so that a program starts on a machine that has none.
#pragma once

#include <string>

namespace arm_compute::gpu
{
/// Returns the address of the OpenCL function `name`, or null if the library or the function is absent.
void *find_opencl_function(const char *name);

/// Why no OpenCL library could be opened. Empty if one was.
const std::string &get_opencl_library_error();
} // namespace arm_compute::gpu
