#pragma once

#include "arm_compute/core/Export.h"
#include "arm_compute/core/PixelValue.h"
#include "arm_compute/core/Types.h"

namespace arm_compute
{
/// The options of Scale.
struct TIDEPOOL_EXPORT ScaleKernelInfo
{
    ScaleKernelInfo(InterpolationPolicy interpolation, BorderMode border, PixelValue border_value = {},
                    SamplingPolicy sampling = SamplingPolicy::CENTER, bool pads = false,
                    bool aligns_corners = false, DataLayout layout = DataLayout::UNKNOWN)
        : interpolation_policy(interpolation), border_mode(border), constant_border_value(border_value),
          sampling_policy(sampling), use_padding(pads), align_corners(aligns_corners), data_layout(layout)
    {
    }

    InterpolationPolicy interpolation_policy;
    BorderMode          border_mode;
    PixelValue          constant_border_value;
    SamplingPolicy      sampling_policy;
    /// Has no effect: no function needs padding.
    bool use_padding;
    /// Aligns the corner pixels of the input and the output. Requires TOP_LEFT sampling.
    bool align_corners;
    /// Overrides the tensors' own layout, unless it is UNKNOWN.
    DataLayout data_layout;
};
} // namespace arm_compute
