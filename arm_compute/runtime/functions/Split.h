#pragma once

#include "arm_compute/runtime/functions/SplitBase.h"

namespace arm_compute::functions
{
/// Splits a tensor along one axis.
template <typename Backend>
class TIDEPOOL_EXPORT Split : public SplitBase
{
public:
    using Tensor = typename Backend::Tensor;

    /// @param input Source tensor of any data type.
    /// @param outputs Destinations. If their extents along `axis` sum to that of `input`, they are the split
    ///     sizes; otherwise the split is even. If any tensor is dynamic, each run() decides this from the
    ///     current shapes.
    /// @param axis Dimension to split.
    void configure(const Tensor *input, const std::vector<Tensor *> &outputs, unsigned int axis);

    static Status validate(const ITensorInfo *input, const std::vector<ITensorInfo *> &outputs,
                           unsigned int axis);
};
} // namespace arm_compute::functions
