// The accumulator types of the GEMM and depthwise kernels: float, or with STORAGE_INT8 wrapping 32-bit
// integers, with the zero points subtracted on load. A kernel ends its parameters with
// OUTPUT_STAGE_PARAMETERS, and passes what it loads through to_acc_type(). Padding is 0 in both cases.
#include "src/gpu/cl/kernels/fusion/fused_epilogue.cl"
#include "src/gpu/cl/kernels/quantized/requantize.cl"

#ifndef STORAGE_INT8
typedef float  AccType;
typedef float4 AccType4;
/// Unused for floats.
typedef int ZeroPoints;

#define OUTPUT_STAGE_PARAMETERS FUSION_PARAMETERS
#define OUTPUT_STAGE_ARGUMENTS FUSION_ARGUMENTS
#define INPUT_ZERO_POINTS 0
#define WEIGHT_ZERO_POINTS(channel, count) 0

INLINE AccType4 to_acc_type(float4 loaded, ZeroPoints zero_points)
{
    return loaded;
}
#else
typedef uint  AccType;
typedef uint4 AccType4;

typedef struct
{
    uint sign_bit;
    /// With `sign_bit` added.
    uint4 values;
} ZeroPoints;

// `output_biases` replaces the kernel's own biases, which are absent. A quantized kernel is never a fusion
// root.
#define OUTPUT_STAGE_PARAMETERS                                                        \
    , const QuantizedGemmArguments q, TENSOR(output_biases), TENSOR(input_zero_point), \
        TENSOR(weight_zero_points), TENSOR(multipliers), TENSOR(output_zero_point)
#define OUTPUT_STAGE_ARGUMENTS                                                                     \
    , q, PASS(output_biases), PASS(input_zero_point), PASS(weight_zero_points), PASS(multipliers), \
        PASS(output_zero_point)
#define INPUT_ZERO_POINTS \
    make_zero_points(q.input_type, load_channel_integers(q.input_zero_point, PASS(input_zero_point), 0, 4))
#define WEIGHT_ZERO_POINTS(channel, count) \
    make_zero_points(q.weight_type,        \
                     load_channel_integers(q.weight_zero_points, PASS(weight_zero_points), channel, count))

/// Loads `count` channels from `channel` on. An absent tensor loads as 0.
INLINE int4 load_channel_integers(ChannelValues values, TENSOR(src), int channel, int count)
{
    return IS_PRESENT(src) ? load_integers(values.type, ELEMENTS(uchar, src), channel * values.stride,
                                           values.stride, count)
                           : 0;
}

INLINE float4 load_channel_floats(ChannelValues values, TENSOR(src), int channel, int count)
{
    return load4_as(type_f32, ELEMENTS(float, src) + channel * values.stride, values.stride, count);
}

INLINE ZeroPoints make_zero_points(int type, int4 values)
{
    const ZeroPoints zero_points = {get_sign_bit(type), as_uint4(values) + get_sign_bit(type)};
    return zero_points;
}

/// Lanes that were not loaded become nonzero.
INLINE AccType4 to_acc_type(float4 loaded, ZeroPoints zero_points)
{
    return (as_uint4(loaded) ^ zero_points.sign_bit) - zero_points.values;
}

/// Requantizes and stores the accumulators of `count` channels from `channel` on, starting at `offset`.
INLINE void store_quantized(AccType4 accumulators, Activation activation, int channel, int count,
                            global uchar *output, int offset, int stride OUTPUT_STAGE_PARAMETERS)
{
#pragma OPENCL FP_CONTRACT OFF
    const bool has_float_biases = IS_PRESENT(output_biases) && q.biases.type == type_f32;
    int4       integers         = as_int4(accumulators);
    if (!has_float_biases)
    {
        integers =
            add_wrapping(integers, load_channel_integers(q.biases, PASS(output_biases), channel, count));
    }
    if (q.output_type != type_s32)
    {
        const float4 scaled =
            convert_float4(integers) *
            (IS_PRESENT(multipliers) ? load_channel_floats(q.multipliers, PASS(multipliers), channel, count)
                                     : 1.0f);
        if (q.output_type == type_f32)
        {
            const float4 biases =
                has_float_biases ? load_channel_floats(q.biases, PASS(output_biases), channel, count) : 0.0f;
            store4_as(type_f32, activate(activation, scaled + biases), (global float *)output + offset,
                      stride, count);
            return;
        }
        const Rounding rounding = {
            load_channel_integers(q.output_zero_point, PASS(output_zero_point), 0, 1).s0, q.min_value,
            q.max_value};
        integers = apply_rounding(rounding, scaled);
    }
    store_integers(q.output_type, integers, output, offset, stride, count);
}
#endif
