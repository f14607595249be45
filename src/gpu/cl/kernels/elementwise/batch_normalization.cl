#include "src/gpu/cl/kernels/common/activation.cl"
#include "src/gpu/cl/kernels/elementwise/elementwise_loop.cl"

/// Every input except `var` is optional.
kernel void batch_normalize(const ElementwiseLoop loop, const float epsilon, const Activation activation,
                            TENSOR(input), TENSOR(mean), TENSOR(var), TENSOR(beta), TENSOR(gamma),
                            TENSOR(output))
{
    ElementRun run;
    if (locate_run(&loop, &run))
    {
        const float4 x            = IS_PRESENT(input) ? LOAD_RUN(run, 1, input) : 0.0f;
        const float4 channel_mean = IS_PRESENT(mean) ? LOAD_RUN(run, 2, mean) : 0.0f;
        const float4 variance     = LOAD_RUN(run, 3, var) + epsilon;
        const float4 shift        = IS_PRESENT(beta) ? LOAD_RUN(run, 4, beta) : 0.0f;
        const float4 scale        = IS_PRESENT(gamma) ? LOAD_RUN(run, 5, gamma) : 1.0f;
        STORE_RUN(activate(activation, (x - channel_mean) * (scale * rsqrt(variance)) + shift), run, output);
    }
}
