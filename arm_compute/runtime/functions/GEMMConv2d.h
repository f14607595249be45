#pragma once

#include "arm_compute/runtime/FunctionDescriptors.h"
#include "arm_compute/runtime/functions/Function.h"

namespace arm_compute::functions
{
/// Computes the same 2-D convolution as ConvolutionLayer: the library selects the algorithm, regardless of
/// the class name.
template <typename Backend>
class TIDEPOOL_EXPORT GEMMConv2d : public Function
{
public:
    using Tensor = typename Backend::Tensor;
    using Function::Function;

    /// Each parameter has the meaning, data types and shape that ConvolutionLayer::configure() documents.
    /// `info` holds the parameters that are not tensors.
    void configure(const Tensor *input, const Tensor *weights, const Tensor *biases, Tensor *output,
                   const Conv2dInfo &info);

    static Status validate(const ITensorInfo *input, const ITensorInfo *weights, const ITensorInfo *biases,
                           const ITensorInfo *output, const Conv2dInfo &info);
};
} // namespace arm_compute::functions
