#pragma once

#include "arm_compute/core/Export.h"
#include "arm_compute/dynamic_fusion/sketch/attributes/SetAttribute.h"

namespace arm_compute::experimental::dynamic_fusion
{
class TIDEPOOL_EXPORT DepthwiseConv2dAttributes
{
public:
    Padding2D                  pad() const { return _pad; }
    DepthwiseConv2dAttributes &pad(const Padding2D &value) { return set_attribute(*this, _pad, value); }

    Size2D                     stride() const { return _stride; }
    DepthwiseConv2dAttributes &stride(const Size2D &value) { return set_attribute(*this, _stride, value); }

    Size2D                     dilation() const { return _dilation; }
    DepthwiseConv2dAttributes &dilation(const Size2D &value)
    {
        return set_attribute(*this, _dilation, value);
    }

    std::uint32_t              depth_multiplier() const { return _depth_multiplier; }
    DepthwiseConv2dAttributes &depth_multiplier(std::uint32_t value)
    {
        return set_attribute(*this, _depth_multiplier, value);
    }

    DimensionRoundingType      dimension_rounding_type() const { return _dimension_rounding_type; }
    DepthwiseConv2dAttributes &dimension_rounding_type(DimensionRoundingType value)
    {
        return set_attribute(*this, _dimension_rounding_type, value);
    }

private:
    Padding2D             _pad;
    Size2D                _stride                  = Size2D(1, 1);
    Size2D                _dilation                = Size2D(1, 1);
    std::uint32_t         _depth_multiplier        = 1;
    DimensionRoundingType _dimension_rounding_type = DimensionRoundingType::FLOOR;
};
} // namespace arm_compute::experimental::dynamic_fusion
