#pragma once

#include "arm_compute/core/Export.h"
#include "arm_compute/dynamic_fusion/sketch/attributes/SetAttribute.h"

namespace arm_compute::experimental::dynamic_fusion
{
/// A negative axis is relative to the input's rank.
class TIDEPOOL_EXPORT SoftmaxAttributes
{
public:
    float              beta() const { return _beta; }
    SoftmaxAttributes &beta(float value) { return set_attribute(*this, _beta, value); }

    bool               is_log_softmax() const { return _is_log_softmax; }
    SoftmaxAttributes &is_log_softmax(bool value) { return set_attribute(*this, _is_log_softmax, value); }

    int                axis() const { return _axis; }
    SoftmaxAttributes &axis(int value) { return set_attribute(*this, _axis, value); }

private:
    float _beta           = 1;
    bool  _is_log_softmax = false;
    int   _axis           = 0;
};
} // namespace arm_compute::experimental::dynamic_fusion
