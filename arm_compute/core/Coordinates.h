#pragma once

#include "arm_compute/core/Dimensions.h"
#include "arm_compute/core/Export.h"

namespace arm_compute
{
/// The coordinates of an element, fastest dimension first.
class TIDEPOOL_EXPORT Coordinates : public Dimensions<int>
{
public:
    using Dimensions::Dimensions;
};
} // namespace arm_compute
