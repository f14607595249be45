#pragma once

#include "arm_compute/core/Export.h"
#include "arm_compute/dynamic_fusion/sketch/gpu/GpuWorkloadSketch.h"

namespace arm_compute::experimental::dynamic_fusion
{
/// Stores `src` in the caller's tensor `dst`, which is inferred if it has no shape. A sketch may have any
/// number of outputs. The three functions behave as those of GpuOperator.
class TIDEPOOL_EXPORT GpuOutput final
{
public:
    static void   create_op(GpuWorkloadSketch &sketch, const ITensorInfo *src, ITensorInfo *dst);
    static Status validate_op(const GpuWorkloadSketch &sketch, const ITensorInfo *src,
                              const ITensorInfo *dst);
    static Status is_supported_op(const GpuWorkloadContext &context, const ITensorInfo *src,
                                  const ITensorInfo *dst);
};
} // namespace arm_compute::experimental::dynamic_fusion
