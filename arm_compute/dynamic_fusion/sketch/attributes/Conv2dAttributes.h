#pragma once

#include "arm_compute/core/Export.h"
#include "arm_compute/dynamic_fusion/sketch/attributes/SetAttribute.h"

namespace arm_compute::experimental::dynamic_fusion
{
class TIDEPOOL_EXPORT Conv2dAttributes
{
public:
    Padding2D         pad() const { return _pad; }
    Conv2dAttributes &pad(const Padding2D &value) { return set_attribute(*this, _pad, value); }

    Size2D            stride() const { return _stride; }
    Conv2dAttributes &stride(const Size2D &value) { return set_attribute(*this, _stride, value); }

    Size2D            dilation() const { return _dilation; }
    Conv2dAttributes &dilation(const Size2D &value) { return set_attribute(*this, _dilation, value); }

private:
    Padding2D _pad;
    Size2D    _stride   = Size2D(1, 1);
    Size2D    _dilation = Size2D(1, 1);
};
} // namespace arm_compute::experimental::dynamic_fusion
