#pragma once

#include "arm_compute/core/Export.h"
#include "arm_compute/dynamic_fusion/sketch/attributes/SetAttribute.h"

namespace arm_compute::experimental::dynamic_fusion
{
class TIDEPOOL_EXPORT Pool2dAttributes
{
public:
    PoolingType       pool_type() const { return _pool_type; }
    Pool2dAttributes &pool_type(PoolingType value) { return set_attribute(*this, _pool_type, value); }

    Size2D            pool_size() const { return _pool_size; }
    Pool2dAttributes &pool_size(const Size2D &value) { return set_attribute(*this, _pool_size, value); }

    Padding2D         pad() const { return _pad; }
    Pool2dAttributes &pad(const Padding2D &value) { return set_attribute(*this, _pad, value); }

    Size2D            stride() const { return _stride; }
    Pool2dAttributes &stride(const Size2D &value) { return set_attribute(*this, _stride, value); }

    bool              exclude_padding() const { return _exclude_padding; }
    Pool2dAttributes &exclude_padding(bool value) { return set_attribute(*this, _exclude_padding, value); }

private:
    PoolingType _pool_type = PoolingType::MAX;
    Size2D      _pool_size;
    Padding2D   _pad;
    Size2D      _stride          = Size2D(1, 1);
    bool        _exclude_padding = true;
};
} // namespace arm_compute::experimental::dynamic_fusion
