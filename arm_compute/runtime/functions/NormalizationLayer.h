#pragma once

#include "arm_compute/runtime/functions/Function.h"

namespace arm_compute::functions
{
/// Computes local response normalization. On the CPU, its scratch is one tile of squared inputs per thread,
/// of at most 64 KiB unless one window needs more.
template <typename Backend>
class TIDEPOOL_EXPORT NormalizationLayer : public Function
{
public:
    using Tensor = typename Backend::Tensor;
    using Function::Function;

    /// @param input Source tensor: F32 or F16, NCHW or NHWC.
    /// @param output Destination with the shape and type of `input`.
    /// @param norm_info Window type, window size and coefficients.
    void configure(const Tensor *input, Tensor *output, const NormalizationLayerInfo &norm_info);

    static Status validate(const ITensorInfo *input, const ITensorInfo *output,
                           const NormalizationLayerInfo &norm_info);
};
} // namespace arm_compute::functions
