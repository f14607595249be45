#pragma once

#include "arm_compute/core/Types.h"

namespace arm_compute::experimental::dynamic_fusion
{
/// Assigns `value` to `member`, and returns `attributes` for chaining.
template <typename Attributes, typename Value>
Attributes &set_attribute(Attributes &attributes, Value &member, const Value &value)
{
    member = value;
    return attributes;
}
} // namespace arm_compute::experimental::dynamic_fusion
