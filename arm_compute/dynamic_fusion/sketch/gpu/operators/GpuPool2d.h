#pragma once

#include "arm_compute/core/Export.h"
#include "arm_compute/dynamic_fusion/sketch/attributes/Pool2dAttributes.h"
#include "arm_compute/dynamic_fusion/sketch/gpu/GpuOperator.h"

namespace arm_compute::experimental::dynamic_fusion
{
/// Accumulation is in float32, regardless of mixed_precision().
class TIDEPOOL_EXPORT GpuPool2dSettings
{
public:
    bool               use_inf_as_limit() const { return _use_inf_as_limit; }
    GpuPool2dSettings &use_inf_as_limit(bool value) { return set_attribute(*this, _use_inf_as_limit, value); }

    bool               mixed_precision() const { return _mixed_precision; }
    GpuPool2dSettings &mixed_precision(bool value) { return set_attribute(*this, _mixed_precision, value); }

private:
    bool _use_inf_as_limit = true;
    bool _mixed_precision  = false;
};

/// 2-D pooling.
class TIDEPOOL_EXPORT GpuPool2d final
    : public GpuOperator<GpuPool2d, UnaryInputs, Pool2dAttributes, GpuPool2dSettings>
{
public:
    using Attributes = Pool2dAttributes;
    using Settings   = GpuPool2dSettings;
};
} // namespace arm_compute::experimental::dynamic_fusion
