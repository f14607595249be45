// Sets IrValue::type from the schemas, without shapes. A pass keeps the types, and gives one to each value
// that it adds.
//
// A model may use F16 wherever an operator accepts F32, because its nodes are promoted to F32 before they
// run. So a schema sees F32 in place of F16, and OpTraits::precision_input decides whether the result is F16
// again.
#pragma once

#include "src/executor/IrGraph.h"

namespace arm_compute
{
/// Leaves the output types as they are if the schema rejects the input types, or if one of those is UNKNOWN.
/// Only the former is an error.
Status infer_node_types(IrGraph &ir, const IrNode &node);

} // namespace arm_compute
