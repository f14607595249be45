// The limits on a graph's tensors, and conversions from the public Array to TensorDesc.
#pragma once

#include "arm_compute/graph/Array.h"
#include "src/core/Result.h"
#include "src/core/TensorDesc.h"

namespace arm_compute
{
/// Checks the limits on rank, extents and size. An error continues a sentence that starts with the tensor's
/// name.
Status check_size(DataType type, std::span<const Index> shape);

/// Whether a graph's values may have this type.
Status check_supported(DataType type);

TensorDesc make_tensor_desc(const graph::Array &array);

inline bool is_aligned(const void *address, const TensorDesc &operand)
{
    return reinterpret_cast<std::uintptr_t>(address) % operand.element_size() == 0;
}

/// Throws unless `output` fits the `capacity_bytes` that it is bound to.
void check_output_capacity(const std::string &name, const TensorDesc &output, std::size_t capacity_bytes);

/// The size of `operand` if it were dense.
inline std::size_t get_size_bytes(const TensorDesc &operand)
{
    return static_cast<std::size_t>(operand.element_count() * operand.element_size());
}
} // namespace arm_compute
