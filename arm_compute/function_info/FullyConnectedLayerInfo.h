#pragma once

#include "arm_compute/core/CoreTypes.h"
#include "arm_compute/core/Export.h"
#include "arm_compute/function_info/ActivationLayerInfo.h"

namespace arm_compute
{
struct TIDEPOOL_EXPORT FullyConnectedLayerInfo
{
    ActivationLayerInfo activation_info{};
    /// The layout in which the input was flattened when the weights were trained.
    DataLayout weights_trained_layout = DataLayout::NCHW;
    /// The weights are (inputs, outputs) if this is true and `are_weights_reshaped` false, else (outputs,
    /// inputs).
    bool transpose_weights    = true;
    bool are_weights_reshaped = false;
    /// Marks the weights constant, so that their packed copy persists across configure().
    bool retain_internal_weights = false;
    bool enable_fast_math        = false;
    bool fp_mixed_precision      = false;

    FullyConnectedLayerInfo &set_weights_trained_layout(DataLayout layout)
    {
        weights_trained_layout = layout;
        return *this;
    }

    FullyConnectedLayerInfo &set_transpose_weights(bool should_transpose_weights)
    {
        transpose_weights = should_transpose_weights;
        return *this;
    }
};
} // namespace arm_compute
