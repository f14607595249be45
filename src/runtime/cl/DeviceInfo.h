#pragma once

#include <cstddef>
#include <string>

namespace arm_compute::gpu
{
/// The limits and features that the device reports. Sizes are in bytes.
struct DeviceInfo
{
    std::size_t alignment           = 0;
    std::size_t max_allocation_size = 0;
    std::size_t local_bytes         = 0;
    /// The limit on the total size of one kernel's arguments.
    std::size_t argument_bytes = 0;
    /// The maximum size of a one-dimensional work-group. A kernel's limit may be lower.
    std::size_t group_size    = 0;
    int         compute_units = 0;
    bool        is_gpu        = false;
    /// NVIDIA's, with the instructions that kernels/gemm/tensor_cores.cl uses.
    bool        has_tensor_cores = false;
    std::string device_name;
};
} // namespace arm_compute::gpu
