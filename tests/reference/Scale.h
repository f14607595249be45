#pragma once

#include "arm_compute/core/Types.h"
#include "tests/reference/Array.h"

namespace arm_compute::test::reference
{
struct Resampling
{
    InterpolationPolicy interpolation  = InterpolationPolicy::BILINEAR;
    SamplingPolicy      sampling       = SamplingPolicy::CENTER;
    bool                aligns_corners = false;
    BorderMode          border         = BorderMode::REPLICATE;
    float               border_value   = 0;
    /// Unless it is 0, a bilinear filter's weights are multiples of one over this.
    int weight_denominator = 0;
};

Array scale(const Array &input, int width, int height, const Resampling &resampling);
} // namespace arm_compute::test::reference
