#pragma once

#include "arm_compute/function_info/PoolingLayerInfo.h"
#include "src/core/operators/SlidingWindow.h"

namespace arm_compute::ops
{
/// Reduces each window of each channel to one value, which is NaN if the window holds one. Its optional
/// second output holds the maxima's indices.
struct Pooling
{
    struct Kernel
    {
        Index height;
        Index width;
    };

    enum class Indices
    {
        None,
        InInput,
        InWindow
    };

    PoolingType type = PoolingType::MAX;
    /// Empty for global pooling.
    std::optional<Kernel> kernel;
    SlidingWindow         window;
    bool                  counts_padding = true;
    /// The maximum of a window that holds only padding.
    float      empty_window_max = 0;
    Indices    indices          = Indices::None;
    DataLayout layout           = DataLayout::NHWC;

    Kernel get_kernel_size(const TensorDesc &input) const
    {
        return kernel.value_or(Kernel{input.shape[height_axis], input.shape[width_axis]});
    }

    /// The strides that turn coordinates of `input` into an Indices::InInput index, which restarts at each
    /// image of the batch.
    static TensorDesc get_index_layout(const TensorDesc &input)
    {
        TensorDesc index_layout          = make_dense_like(input);
        index_layout.strides[batch_axis] = 0;
        return index_layout;
    }

    Result<std::array<DataType, 2>> infer_types(const TensorDesc &input) const;
    Result<std::array<Dims, 2>>     infer_shapes(const TensorDesc &input) const;
    OpTraits                        get_traits() const { return {.supports_fp16 = true}; }
    StrideConstraint                get_stride_constraint(std::size_t /*operand*/) const
    {
        return get_layout_constraint(layout);
    }
    double count_flops_per_output(TensorDescs operands) const;
};
} // namespace arm_compute::ops
