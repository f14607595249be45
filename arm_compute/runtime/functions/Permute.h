#pragma once

#include "arm_compute/runtime/functions/Function.h"

namespace arm_compute::functions
{
/// Permutes the dimensions of a tensor.
template <typename Backend>
class TIDEPOOL_EXPORT Permute : public Function
{
public:
    using Tensor = typename Backend::Tensor;
    using Function::Function;

    /// @param input Source tensor of any data type.
    /// @param output Destination with the type of `input`. If inferred, it keeps the data_layout() of
    ///     `input`.
    /// @param perm Output dimension i is input dimension `perm[i]`: (2, 0, 1) converts NCHW to NHWC, and
    ///     (1, 2, 0) converts NHWC to NCHW.
    void configure(const Tensor *input, Tensor *output, const PermutationVector &perm);

    static Status validate(const ITensorInfo *input, const ITensorInfo *output,
                           const PermutationVector &perm);
};
} // namespace arm_compute::functions
