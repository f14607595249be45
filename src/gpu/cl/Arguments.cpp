#include "src/gpu/cl/Arguments.h"

#include "src/core/ClampRange.h"
#include "src/core/ErrorFormat.h"
#include "src/core/operators/Elementwise.h"

#include <utility>

namespace arm_compute::gpu
{
static_assert(max_axes == max_rank);

void throw_count_overflow(Index value)
{
    throw_error("a tensor needs a count of {}, but the limit on OpenCL is {}", value, max_extent);
}

StridedAxes make_strided_axes(const TensorDesc &operand, int begin_axis, int end_axis)
{
    StridedAxes axes{};
    Index       extent = 1; // Of the slowest merged axis so far.
    axes.rank          = 1;
    for (int axis = end_axis - 1; axis >= begin_axis; --axis)
    {
        if (operand.shape[axis] == 1)
        {
            continue;
        }
        if (extent != 1 && operand.strides[axis] != extent * axes.strides[axes.rank - 1])
        {
            axes.extents[axes.rank++ - 1] = make_fast_divisor(std::exchange(extent, 1));
        }
        if (extent == 1)
        {
            axes.strides[axes.rank - 1] = to_int(operand.strides[axis]);
        }
        extent *= operand.shape[axis];
    }
    return axes;
}

int get_kernel_type(DataType type)
{
    using enum DataType;
    constexpr std::array kernel_types{F32, S32, S64, S8, U8, BOOL, F16, U16, S16, U32};
    return static_cast<int>(std::ranges::find(kernel_types, get_storage_type(type)) - kernel_types.begin());
}

Activation make_activation(const ActivationLayerInfo &info)
{
    static_assert(static_cast<int>(ActivationFunction::HARD_SIGMOID) == activation_hard_sigmoid);
    const std::optional<ClampRange> bounds = get_clamp_range(info);
    return bounds ? Activation{activation_clamp, bounds->max, bounds->min}
                  : Activation{static_cast<int>(info.activation()), info.a(), info.b()};
}
} // namespace arm_compute::gpu
