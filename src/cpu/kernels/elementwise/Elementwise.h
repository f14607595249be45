#pragma once

#include "src/cpu/kernels/elementwise/Activation.h"
#include "src/cpu/kernels/elementwise/ElementwiseBlock.h"

namespace arm_compute::cpu
{
enum class ElementwiseOp
{
    Add,               ///< x0 + x1
    Subtract,          ///< x0 - x1
    Multiply,          ///< x0 * x1 * scale
    Divide,            ///< x0 / x1
    Minimum,           ///< Of x0 and x1, or NaN if either is.
    Maximum,           ///< Of x0 and x1, or NaN if either is.
    PRelu,             ///< x0 < 0 ? x0 * x1 : x0
    SquaredDifference, ///< (x0 - x1)^2
    Normalize          ///< (x0 - x1) * x2 + x3
};

/// Applies `operation` and then `activation` to a block of F32 elements.
void run_elementwise_kernel(ElementwiseOp operation, float scale, const FusedActivation &activation,
                            const ElementwiseBlock &block);
} // namespace arm_compute::cpu
