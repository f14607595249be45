#pragma once

#include "src/executor/IrGraph.h"

namespace arm_compute::graph
{
/// The remaining cost that constant evaluation may incur.
struct Budget
{
    double bytes;
    double operations;
};

/// Runs a node whose inputs are all constants, and makes its outputs constants. A view shares its input's
/// elements where it can, but is still charged for them, because the model will store a copy.
///
/// Returns false, and leaves `ir` unchanged, if the node has other inputs, fails, or exceeds `budget`. If a
/// session has to run the node, it reports the error.
bool evaluate(const IrNode &node, IrGraph &ir, Budget &budget);
} // namespace arm_compute::graph
