#pragma once

#include "arm_compute/runtime/functions/Function.h"

namespace arm_compute::functions
{
/// Computes 2-D max, average or L2 pooling. A window that contains a NaN gives NaN, and the index of the
/// first NaN.
template <typename Backend>
class TIDEPOOL_EXPORT PoolingLayer : public Function
{
public:
    using Tensor = typename Backend::Tensor;
    using Function::Function;

    /// @param input Source tensor: F32, F16, QASYMM8 or QASYMM8_SIGNED; NCHW or NHWC. L2 pooling and
    ///     `indices` need a float type.
    /// @param output Destination with the channels and layout of `input`.
    /// @param pool_info Pooling type, window size, strides and padding.
    /// @param indices Null, or for MAX pooling a U32 destination for the index of each window's first
    ///     maximum. It is a linear index within that image of the batch, in layout order and without padding.
    void configure(const Tensor *input, Tensor *output, const PoolingLayerInfo &pool_info,
                   Tensor *indices = nullptr);

    static Status validate(const ITensorInfo *input, const ITensorInfo *output,
                           const PoolingLayerInfo &pool_info, const ITensorInfo *indices = nullptr);
};
} // namespace arm_compute::functions
