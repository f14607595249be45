#pragma once

#include "arm_compute/core/Export.h"
#include "arm_compute/dynamic_fusion/sketch/attributes/SetAttribute.h"

namespace arm_compute::experimental::dynamic_fusion
{
/// The output's shape is the same at every run.
class TIDEPOOL_EXPORT ReshapeAttributes
{
public:
    TensorShape        shape() const { return _shape; }
    ReshapeAttributes &shape(const TensorShape &value) { return set_attribute(*this, _shape, value); }

private:
    TensorShape _shape;
};
} // namespace arm_compute::experimental::dynamic_fusion
