// Computes the input taps of one output position along one axis, as the Resize and Interpolate schemas define
// them.
#include "src/gpu/cl/kernels/common/kahan_sum.cl"
#include "src/gpu/cl/kernels/common/precise_math.cl"
#include "src/gpu/cl/kernels/elementwise/elementwise_loop.cl"
#include "src/gpu/cl/kernels/resize/ResizeArguments.h"

/// Sets `run` to the lanes of the first row of this work-item's block, and returns the number of rows.
INLINE int locate_block(const ElementwiseLoop *loop, const ResizeBlock *block, ElementRun *run)
{
    if (!locate_run(loop, run))
    {
        return 0;
    }
    run->length = min(block->lanes.block_size, block->lanes.extent - run->offsets[resize_column]);
#pragma unroll
    for (int operand = 0; operand < max_loop_operands; ++operand)
    {
        run->strides[operand] = block->lanes.strides[operand];
    }
    return min(block->rows.block_size, block->rows.extent - run->offsets[resize_y]);
}

INLINE void advance_row(const ResizeBlock *block, ElementRun *run)
{
#pragma unroll
    for (int operand = 0; operand < max_loop_operands; ++operand)
    {
        run->offsets[operand] += block->rows.strides[operand];
    }
}

/// The input positions [begin, end), which may be out of range. Empty where the output is extrapolated.
typedef struct
{
    int begin;
    int end;
    /// The filter's centre is `integer_part` + `fraction`. One float would lose the fraction on a long axis.
    int   integer_part;
    float fraction;
    /// Input positions per unit of the filter.
    float unit;
} Footprint;

INLINE Footprint make_single_tap_footprint(int tap)
{
    const Footprint footprint = {tap, tap + 1, tap, 0.0f, 1.0f};
    return footprint;
}

INLINE Footprint make_extrapolated_footprint(void)
{
    const Footprint footprint = {0, 0, 0, 0.0f, 1.0f};
    return footprint;
}

INLINE long join_int64(SplitInt64 value)
{
    return upsample(value.high_bits, value.low_bits);
}

INLINE Footprint compute_nearest_footprint(NearestIndexMap map, int position)
{
    if (position < map.sampled_begin || position >= map.sampled_end)
    {
        return make_extrapolated_footprint();
    }
    const ulong numerator = max(position * join_int64(map.step) + join_int64(map.start), 0L);
    return make_single_tap_footprint(numerator / (ulong)join_int64(map.denominator));
}

INLINE ulong get_exact_numerator(RationalTransform p, int position)
{
    return (ulong)position * p.step + p.start;
}

INLINE Footprint compute_exact_footprint(int filter, RationalTransform p, int position)
{
    const ulong numerator = get_exact_numerator(p, position);
    const int   integer_part =
        numerator <= INT_MAX ? fast_divide(numerator, p.denominator) : numerator / p.denominator.value;
    const uint fraction_numerator = (uint)numerator - (uint)integer_part * p.denominator.value;

    Footprint footprint =
        make_single_tap_footprint(filter == filter_linear ? integer_part - 1 : integer_part);
    if (filter == filter_area)
    {
        footprint.end += (fraction_numerator + p.step - 1) / p.denominator.value;
    }
    else if (filter == filter_linear && fraction_numerator > 0)
    {
        footprint.end += 1;
        footprint.fraction = (float)fraction_numerator / p.denominator.value;
    }
    return footprint;
}

INLINE float compute_source_coordinate(FloatTransform p, int position)
{
    const float numerator    = (position + p.bias) * p.span * p.factor;
    const float ratio        = divide_precise(numerator, p.divisor).s0;
    const float compensation = p.is_rounded_once ? fma(-ratio, p.divisor, numerator) / p.divisor : 0.0f;

    KahanSum sum = {(float4)ratio, (float4)compensation};
    kahan_add(&sum, p.offset);
    kahan_add(&sum, -p.lag);
    return get_kahan_total(sum).s0;
}

INLINE Footprint compute_float_footprint(int filter, FloatTransform p, int inputs, int position)
{
    const float coordinate = compute_source_coordinate(p, position);
    if (p.extrapolates && !(coordinate >= 0.0f && coordinate <= inputs - 1))
    {
        return make_extrapolated_footprint();
    }
    const int   integer_part = floor(coordinate);
    const float fraction     = coordinate - floor(coordinate);
    if (filter == filter_nearest || (p.unit == 1.0f && fraction == 0.0f))
    {
        return make_single_tap_footprint(integer_part + (fraction > p.rounding_threshold));
    }
    Footprint footprint = {integer_part + (int)floor(fraction - p.radius) + 1,
                           integer_part + (int)ceil(fraction + p.radius), integer_part, fraction, p.unit};
    if (p.excludes_outside)
    {
        footprint.begin = clamp(footprint.begin, 0, inputs - 1);
        footprint.end   = clamp(footprint.end, 1, inputs);
    }
    return footprint;
}

INLINE Footprint compute_footprint(const ResizeAxis *axis, int position)
{
    if (axis->coordinate_mode == coordinates_nearest)
    {
        return compute_nearest_footprint(axis->nearest, position);
    }
    return axis->coordinate_mode == coordinates_rational
               ? compute_exact_footprint(axis->filter, axis->exact, position)
               : compute_float_footprint(axis->filter, axis->floating, axis->inputs, position);
}

/// The unnormalized weight of `tap`.
INLINE float compute_tap_weight(int filter, float cubic_coefficient, Footprint footprint, int tap)
{
    if (filter == filter_area || footprint.end - footprint.begin == 1)
    {
        return 1.0f;
    }
    const float x = fabs(tap - footprint.integer_part - footprint.fraction) / footprint.unit;
    if (filter == filter_linear)
    {
        return 1.0f - x;
    }
    // Keys' cubic convolution kernel.
    const float a = cubic_coefficient;
    return x <= 1.0f ? ((a + 2.0f) * x - (a + 3.0f)) * x * x + 1.0f
                     : a * (x - 1.0f) * (x - 2.0f) * (x - 2.0f);
}

INLINE int clamp_tap(const ResizeAxis *axis, int tap)
{
    return clamp(tap, 0, axis->inputs - 1);
}

INLINE int get_source_offset(const ResizeArguments *args, int y, int x)
{
    return clamp_tap(&args->y, y) * args->y.input_stride + clamp_tap(&args->x, x) * args->x.input_stride;
}

INLINE bool is_border(const ResizeArguments *args, int y, int x)
{
    return args->has_border && (clamp_tap(&args->y, y) != y || clamp_tap(&args->x, x) != x);
}
