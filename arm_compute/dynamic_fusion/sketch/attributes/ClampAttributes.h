#pragma once

#include "arm_compute/core/Export.h"
#include "arm_compute/dynamic_fusion/sketch/attributes/SetAttribute.h"

namespace arm_compute::experimental::dynamic_fusion
{
class TIDEPOOL_EXPORT ClampAttributes
{
public:
    float            min_val() const { return _min_val; }
    ClampAttributes &min_val(float value) { return set_attribute(*this, _min_val, value); }

    float            max_val() const { return _max_val; }
    ClampAttributes &max_val(float value) { return set_attribute(*this, _max_val, value); }

private:
    float _min_val = 0;
    float _max_val = 0;
};
} // namespace arm_compute::experimental::dynamic_fusion
