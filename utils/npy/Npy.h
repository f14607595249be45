// NumPy's .npy files of float32, float16, int32, int64, int8, uint8 or bool. Errors are std::runtime_error.
#pragma once

#include "arm_compute/graph/Array.h"

#include <filesystem>
#include <string>
#include <string_view>

namespace arm_compute::utils
{
/// Takes versions 1 to 3, in either byte order and either order of axes. The array has its own elements, in
/// row-major order.
graph::Array parse_npy(std::string_view bytes, bool *was_fortran_order = nullptr);

/// The same, with errors that name the file.
graph::Array read_npy(const std::filesystem::path &path, bool *was_fortran_order = nullptr);

/// The bytes of a file of version 1.
std::string format_npy(const graph::Array &array, bool in_fortran_order = false);
} // namespace arm_compute::utils
