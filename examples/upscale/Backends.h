// All that differs between a program on the CPU and the same program on OpenCL.
#pragma once

#include "arm_compute/runtime/Allocator.h"
#include "arm_compute/runtime/NEON/NEFunctions.h"

#ifdef TIDEPOOL_OPENCL
#include "arm_compute/runtime/CL/CLBufferAllocator.h"
#include "arm_compute/runtime/CL/CLFunctions.h"
#endif

namespace examples
{
struct CpuBackend
{
    using Allocator    = arm_compute::Allocator;
    using Tensor       = arm_compute::Tensor;
    using Addition     = arm_compute::NEArithmeticAddition;
    using Convolution  = arm_compute::NEConvolutionLayer;
    using DepthToSpace = arm_compute::NEDepthToSpaceLayer;
    using Depthwise    = arm_compute::NEDepthwiseConvolutionLayer;
    using Scale        = arm_compute::NEScale;

    static Tensor upload(arm_compute::Tensor values) { return values; }
};

#ifdef TIDEPOOL_OPENCL
struct OpenClBackend
{
    using Allocator    = arm_compute::CLBufferAllocator;
    using Tensor       = arm_compute::CLTensor;
    using Addition     = arm_compute::CLArithmeticAddition;
    using Convolution  = arm_compute::CLConvolutionLayer;
    using DepthToSpace = arm_compute::CLDepthToSpaceLayer;
    using Depthwise    = arm_compute::CLDepthwiseConvolutionLayer;
    using Scale        = arm_compute::CLScale;

    static Tensor upload(arm_compute::Tensor values)
    {
        Tensor tensor;
        tensor.allocator()->init(values.allocator()->info());
        tensor.allocator()->allocate();
        tensor.map();
        tensor.copy_from(values);
        tensor.unmap();
        return tensor;
    }
};
#endif
} // namespace examples
