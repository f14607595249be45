#pragma once

#include "arm_compute/core/Export.h"
#include "arm_compute/dynamic_fusion/sketch/attributes/SetAttribute.h"

namespace arm_compute::experimental::dynamic_fusion
{
/// The output's size is the same at every run.
class TIDEPOOL_EXPORT ResizeAttributes
{
public:
    std::int32_t      output_width() const { return _output_width; }
    ResizeAttributes &output_width(std::int32_t value) { return set_attribute(*this, _output_width, value); }

    std::int32_t      output_height() const { return _output_height; }
    ResizeAttributes &output_height(std::int32_t value)
    {
        return set_attribute(*this, _output_height, value);
    }

    InterpolationPolicy interpolation_policy() const { return _interpolation_policy; }
    ResizeAttributes   &interpolation_policy(InterpolationPolicy value)
    {
        return set_attribute(*this, _interpolation_policy, value);
    }

    SamplingPolicy    sampling_policy() const { return _sampling_policy; }
    ResizeAttributes &sampling_policy(SamplingPolicy value)
    {
        return set_attribute(*this, _sampling_policy, value);
    }

    bool              align_corners() const { return _align_corners; }
    ResizeAttributes &align_corners(bool value) { return set_attribute(*this, _align_corners, value); }

private:
    std::int32_t        _output_width         = 0;
    std::int32_t        _output_height        = 0;
    InterpolationPolicy _interpolation_policy = InterpolationPolicy::BILINEAR;
    SamplingPolicy      _sampling_policy      = SamplingPolicy::CENTER;
    bool                _align_corners        = false;
};
} // namespace arm_compute::experimental::dynamic_fusion
