#pragma once

#include "arm_compute/core/Export.h"

namespace arm_compute
{
/// An operation that is configured with tensors and then run.
class TIDEPOOL_EXPORT IFunction
{
public:
    virtual ~IFunction() = default;

    virtual void run() = 0;

    /// Performs one-time work, such as packing weights.
    virtual void prepare() {}
};
} // namespace arm_compute
