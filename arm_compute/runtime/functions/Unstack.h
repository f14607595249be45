#pragma once

#include "arm_compute/runtime/functions/SplitBase.h"

namespace arm_compute::functions
{
/// Unpacks a tensor into its slices along one axis.
template <typename Backend>
class TIDEPOOL_EXPORT Unstack : public SplitBase
{
public:
    using Tensor = typename Backend::Tensor;

    /// @param input Source tensor of any data type.
    /// @param outputs Output i receives slice i, without dimension `axis`. Surplus slices or outputs are not
    ///     accessed.
    /// @param axis Dimension to unpack. A negative value is relative to the rank of `input`.
    void configure(const Tensor *input, const std::vector<Tensor *> &outputs, int axis);

    static Status validate(const ITensorInfo *input, const std::vector<ITensorInfo *> &outputs, int axis);
};
} // namespace arm_compute::functions
