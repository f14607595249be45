#pragma once

#include "arm_compute/core/Export.h"
#include "arm_compute/dynamic_fusion/sketch/gpu/GpuWorkloadSketch.h"

namespace arm_compute::experimental::dynamic_fusion
{
// The tensors that an operator reads.
using UnaryInputs    = void(const ITensorInfo *src);
using BinaryInputs   = void(const ITensorInfo *lhs, const ITensorInfo *rhs);
using WeightedInputs = void(const ITensorInfo *src, const ITensorInfo *weights, const ITensorInfo *bias);

template <typename Operator, typename Inputs, typename... Options>
class TIDEPOOL_EXPORT GpuOperator;

/// The interface of every sketch operator. Each input is an info from create_tensor_info(), or the result of
/// an earlier operator. docs/fusion.md lists the data types.
template <typename Operator, typename... Inputs, typename... Options>
class TIDEPOOL_EXPORT GpuOperator<Operator, void(Inputs...), Options...>
{
public:
    /// Adds the operator to `sketch` and returns its result, which the sketch owns. The result has no memory
    /// unless GpuOutput stores it. If validate_op() fails, throws that error and has no effect.
    static ITensorInfo *create_op(GpuWorkloadSketch &sketch, Inputs... inputs, const Options &...options);

    /// Overload that stores the result in `dst`, an info from create_tensor_info() that is inferred if it has
    /// no shape. If no operator reads `dst`, it is a sketch output.
    static void create_op(GpuWorkloadSketch &sketch, Inputs... inputs, ITensorInfo *dst,
                          const Options &...options);

    /// Returns whether create_op() would succeed. An operator is never rejected because it cannot be fused.
    static Status validate_op(const GpuWorkloadSketch &sketch, Inputs... inputs, const Options &...options);
    static Status validate_op(const GpuWorkloadSketch &sketch, Inputs... inputs, const ITensorInfo *dst,
                              const Options &...options);

    /// Like validate_op(), but independent of a sketch, so the infos need no ids.
    static Status is_supported_op(const GpuWorkloadContext &context, Inputs... inputs,
                                  const Options &...options);
    static Status is_supported_op(const GpuWorkloadContext &context, Inputs... inputs, const ITensorInfo *dst,
                                  const Options &...options);
};
} // namespace arm_compute::experimental::dynamic_fusion
