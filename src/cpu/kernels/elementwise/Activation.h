#pragma once

#include "src/core/ClampRange.h"
#include "src/core/TensorDesc.h"

namespace arm_compute::cpu
{
/// An activation split for fusion: a clamp that is applied in registers, and any other function, which is
/// applied in a second pass while the results are in the L1 cache.
struct FusedActivation : ClampRange
{
    FusedActivation() = default;
    explicit FusedActivation(const ActivationLayerInfo &info)
        : ClampRange(get_clamp_range(info).value_or(ClampRange())),
          second_pass(get_clamp_range(info) ? ActivationLayerInfo() : info)
    {
    }

    ActivationLayerInfo second_pass;
};

/// `dst` may be `src`.
void apply_activation(const ActivationLayerInfo &activation, const float *src, float *dst, Index count);

/// In place, on rows that are `stride` elements apart. Does nothing if `activation` is disabled.
inline void apply_activation_to_rows(const ActivationLayerInfo &activation, float *data, Index rows,
                                     Index length, Index stride)
{
    const bool is_dense = stride == length;
    for (Index row = 0; activation.enabled() && row < (is_dense ? 1 : rows); ++row)
    {
        apply_activation(activation, data + row * stride, data + row * stride,
                         is_dense ? rows * length : length);
    }
}
} // namespace arm_compute::cpu
