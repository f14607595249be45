#pragma once

#include "arm_compute/runtime/functions/Function.h"

namespace arm_compute::functions
{
/// Gathers slices along one axis by index. run() throws for a negative or out-of-range index and leaves the
/// output unchanged; on OpenCL it waits for the queue to check that.
template <typename Backend>
class TIDEPOOL_EXPORT Gather : public Function
{
public:
    using Tensor = typename Backend::Tensor;
    using Function::Function;

    /// @param input Source tensor of any data type.
    /// @param indices U32 or S32 indices along `axis`.
    /// @param output Destination with the shape of `input`, where the dimensions of `indices` replace `axis`.
    /// @param axis Dimension to index. A negative value is relative to the rank of `input`.
    void configure(const Tensor *input, const Tensor *indices, Tensor *output, int axis = 0);

    static Status validate(const ITensorInfo *input, const ITensorInfo *indices, const ITensorInfo *output,
                           int axis = 0);
};
} // namespace arm_compute::functions
