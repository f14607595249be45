#pragma once

#include "arm_compute/runtime/CL/CLFunction.h"
#include "arm_compute/runtime/functions/GEMMConvolutionLayer.h"

namespace arm_compute
{
namespace functions
{
/// GEMMConvolutionLayer with the parameters of ACL's OpenCL class, which has no `enable_fast_math`.
class TIDEPOOL_EXPORT ClGEMMConvolutionLayer : public GEMMConvolutionLayer<Cl>
{
public:
    using GEMMConvolutionLayer::GEMMConvolutionLayer;

    void configure(const ICLTensor *input, const ICLTensor *weights, const ICLTensor *biases,
                   ICLTensor *output, const PadStrideInfo &conv_info, const WeightsInfo &weights_info = {},
                   const Size2D &dilation = Size2D(1, 1), const ActivationLayerInfo &act_info = {},
                   unsigned int num_groups = 1)
    {
        GEMMConvolutionLayer::configure(input, weights, biases, output, conv_info, weights_info, dilation,
                                        act_info, false, num_groups);
    }

    static Status validate(const ITensorInfo *input, const ITensorInfo *weights, const ITensorInfo *biases,
                           const ITensorInfo *output, const PadStrideInfo &conv_info,
                           const WeightsInfo &weights_info = {}, const Size2D &dilation = Size2D(1, 1),
                           const ActivationLayerInfo &act_info = {}, unsigned int num_groups = 1)
    {
        return GEMMConvolutionLayer::validate(input, weights, biases, output, conv_info, weights_info,
                                              dilation, act_info, false, num_groups);
    }
};
} // namespace functions

using CLGEMMConvolutionLayer = functions::WithCompileContext<functions::ClGEMMConvolutionLayer>;
} // namespace arm_compute
