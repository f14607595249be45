// Parameter structs that hold all the options of one function.
#pragma once

#include "arm_compute/core/Export.h"
#include "arm_compute/core/Types.h"

namespace arm_compute
{
/// The options of GEMMConv2d. See the parameters of ConvolutionLayer::configure().
struct TIDEPOOL_EXPORT Conv2dInfo
{
    Conv2dInfo() = default;
    Conv2dInfo(const PadStrideInfo &pad_stride, const Size2D &kernel_dilation,
               const ActivationLayerInfo &activation, bool fast_math, unsigned int groups,
               const WeightsInfo &weights = {}, bool uses_fp32_accumulators = false)
        : conv_info(pad_stride), dilation(kernel_dilation), act_info(activation), enable_fast_math(fast_math),
          num_groups(groups), weights_info(weights), use_fp32_acc(uses_fp32_accumulators)
    {
    }

    PadStrideInfo       conv_info;
    Size2D              dilation{1, 1};
    ActivationLayerInfo act_info;
    bool                enable_fast_math = false;
    unsigned int        num_groups       = 1;
    WeightsInfo         weights_info;
    /// Has no effect: F16 is always accumulated in F32.
    bool use_fp32_acc = false;
};
} // namespace arm_compute
