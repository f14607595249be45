#pragma once

#include "arm_compute/core/Dimensions.h"
#include "arm_compute/core/Export.h"

namespace arm_compute
{
/// The stride of each dimension, in bytes.
class TIDEPOOL_EXPORT Strides : public Dimensions<std::size_t>
{
public:
    using Dimensions::Dimensions;
};
} // namespace arm_compute
