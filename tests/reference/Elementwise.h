#pragma once

#include "arm_compute/function_info/ActivationLayerInfo.h"
#include "tests/reference/Array.h"

#include <functional>

namespace arm_compute::test::reference
{
struct Activation
{
    ActivationFunction function = ActivationFunction::IDENTITY;
    float              a        = 0;
    float              b        = 0;
};

/// Every function propagates NaN.
Array activate(Array values, const Activation &activation);

/// Applies `operation` to each pair of elements, with broadcasting.
Array combine(const Array &lhs, const Array &rhs, const std::function<double(double, double)> &operation);
} // namespace arm_compute::test::reference
