// Conversions between F32 and F16 for the stages that change the types of floats.
#pragma once

#include "src/executor/IrGraph.h"

namespace arm_compute::graph
{
/// A node that converts `source` to the type of `destination`, and has the name of `destination`.
IrNode make_cast_node(const IrGraph &ir, ValueId source, ValueId destination);

/// Converts an F32 or F16 constant to `type`, the other of the two.
ConstantTensor convert_constant(const ConstantTensor &constant, DataType type);
} // namespace arm_compute::graph
