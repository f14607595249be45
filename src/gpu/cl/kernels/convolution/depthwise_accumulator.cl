// Accumulator initialization and the output stage of both depthwise programs.
#include "src/gpu/cl/kernels/common/stencil.cl"
#include "src/gpu/cl/kernels/gemm/accumulator.cl"

#define DEPTHWISE_PARAMETERS                                                                   \
    const Stencil stencil, const DepthwiseArguments depthwise, TENSOR(input), TENSOR(weights), \
        TENSOR(biases), TENSOR(output) OUTPUT_STAGE_PARAMETERS

#ifndef STORAGE_INT8
/// `biases` may be null.
INLINE AccType4 init_accumulators(const global Element *biases, int count)
{
    return biases != 0 ? load4(biases, 1, count) : 0.0f;
}

#define APPLY_OUTPUT_STAGE(accumulators, stencil, depthwise, coord, name) \
    STORE_OUTPUT_VEC4(activate((depthwise).activation, accumulators), stencil, coord, name)
#else
/// store_quantized() adds the biases.
INLINE AccType4 init_accumulators(const global Element *biases, int count)
{
    return 0;
}

#define APPLY_OUTPUT_STAGE(accumulators, stencil, depthwise, coord, name)              \
    store_quantized(accumulators, (depthwise).activation, coord.channel, coord.length, \
                    ELEMENTS(uchar, name), get_vec4_offset((stencil).output, coord),   \
                    (stencil).output.channel OUTPUT_STAGE_ARGUMENTS)
#endif
