#pragma once

#include "arm_compute/runtime/functions/Function.h"

namespace arm_compute::functions
{
/// Reorders the rows of fully connected weights from NCHW to NHWC flattening order, or the reverse.
template <typename Backend>
class TIDEPOOL_EXPORT ConvertFullyConnectedWeights : public Function
{
public:
    using Tensor = typename Backend::Tensor;
    using Function::Function;

    /// @param input Weights of shape (outputs, inputs) and any data type.
    /// @param output Destination with the shape and type of `input`.
    /// @param original_input_shape Shape of the layer's input image, in the layout that it has at inference.
    /// @param data_layout Layout that the weights were trained in, which is the other of NCHW and NHWC.
    void configure(const Tensor *input, Tensor *output, const TensorShape &original_input_shape,
                   DataLayout data_layout);

    static Status validate(const ITensorInfo *input, const ITensorInfo *output,
                           const TensorShape &original_input_shape, DataLayout data_layout);
};
} // namespace arm_compute::functions
