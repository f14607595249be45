// The header of a .npy file, which is a Python dictionary such as
//
//     {'descr': '<f4', 'fortran_order': False, 'shape': (2, 3), }
#pragma once

#include "arm_compute/graph/Array.h"

#include <string>
#include <string_view>

namespace arm_compute::utils
{
struct NpyHeader
{
    DataType     type = DataType::UNKNOWN;
    graph::Shape shape;
    bool         is_big_endian = false;
    /// The first axis is the fastest.
    bool is_fortran_order = false;
};

NpyHeader parse_npy_header(std::string_view text);

/// For little-endian elements.
std::string format_npy_header(DataType type, const graph::Shape &shape, bool is_fortran_order);
} // namespace arm_compute::utils
