#include "arm_compute/core/KernelDescriptors.h"
#include "arm_compute/runtime/FunctionDescriptors.h"
#include "tests/support/Catch.h"

namespace arm_compute::test
{
TEST_CASE("ScaleKernelInfo and Conv2dInfo have ACL's parameters and defaults")
{
    const ScaleKernelInfo scale_info(InterpolationPolicy::BILINEAR, BorderMode::REPLICATE);
    CHECK(scale_info.sampling_policy == SamplingPolicy::CENTER);
    CHECK_FALSE(scale_info.use_padding);
    CHECK_FALSE(scale_info.align_corners);

    CHECK_FALSE(Conv2dInfo(PadStrideInfo(), Size2D(1, 1), ActivationLayerInfo(), false, 1).use_fp32_acc);
    CHECK(Conv2dInfo(PadStrideInfo(), Size2D(1, 1), ActivationLayerInfo(), false, 1, WeightsInfo(), true)
              .use_fp32_acc);
}
} // namespace arm_compute::test
