// The buffers that are mapped to the host now.
//
// OpenCL leaves a command undefined if any part of a buffer that it uses is mapped for writing. Kernels are
// given the whole buffer of a pool or a parent, so one mapped tensor makes all the others in it unusable.
#pragma once

#include "arm_compute/core/CL/ICLTensor.h"

#include <memory>
#include <string>

namespace arm_compute::gpu
{
/// Records that the tensor called `tensor_name` is mapped at `location`, until the result is destroyed.
std::shared_ptr<const void> register_mapping(const CLBufferRange &location, const std::string &tensor_name);

/// Such as "tensor 'input' (3x4, F32)". `managed_name` is empty for a tensor that no group manages.
std::string describe_tensor(const ITensorInfo &info, const std::string &managed_name = {});

/// An error names the mapped tensor, and is worded to follow the name of a tensor that uses `buffer`.
Status check_buffer_unmapped(const void *buffer);
} // namespace arm_compute::gpu
