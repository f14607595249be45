// Host-side constructors for the argument types in kernels/common/KernelTypes.h.
#pragma once

#include "arm_compute/function_info/ActivationLayerInfo.h"
#include "src/core/TensorDesc.h"
#include "src/gpu/cl/kernels/common/KernelTypes.h"

#include <bit>

namespace arm_compute::gpu
{
[[noreturn]] void throw_count_overflow(Index value);

/// Kernels index with ints. Throws if `value`, a count or an offset, does not fit one.
inline int to_int(Index value)
{
    if (value < -max_extent || value > max_extent)
    {
        throw_count_overflow(value);
    }
    return static_cast<int>(value);
}

/// Returns 0 for an axis of extent 1, whose stride is arbitrary.
inline int get_stride(const TensorDesc &operand, Index axis)
{
    return operand.shape[axis] > 1 ? to_int(operand.strides[axis]) : 0;
}

/// A `value` of 0 is treated as 1.
inline FastDivisor make_fast_divisor(Index value)
{
    // With 2^shift >= d, n / d is (n + (n * multiplier >> 32)) >> shift for all n below 2^31 (Granlund and
    // Montgomery).
    const std::uint64_t divisor = to_int(std::max<Index>(value, 1));
    const std::uint64_t excess  = std::bit_ceil(divisor) - divisor;
    return {static_cast<int>(divisor),
            static_cast<unsigned int>(excess > 0 ? (excess << 32) / divisor + 1 : 1)};
}

/// Axes [begin_axis, end_axis) of `operand`, merged where they are contiguous.
StridedAxes make_strided_axes(const TensorDesc &operand, int begin_axis, int end_axis);

inline StridedAxes make_strided_axes(const TensorDesc &operand)
{
    return make_strided_axes(operand, 0, operand.rank());
}

inline MatrixStrides make_matrix_strides(const TensorDesc &operand)
{
    return {make_strided_axes(operand, 0, operand.rank() - 2), get_stride(operand, -2),
            get_stride(operand, -1)};
}

/// The kernels' type_* constant for `type`.
int get_kernel_type(DataType type);

Activation make_activation(const ActivationLayerInfo &info);
} // namespace arm_compute::gpu
