#include "src/gpu/cl/kernels/common/deferred_load.cl"
#include "src/gpu/cl/kernels/common/raw_element.cl"
#include "src/gpu/cl/kernels/fusion/fused_epilogue.cl"
#include "src/gpu/cl/kernels/resize/resize_taps.cl"

INLINE float4 interpolate_taps(const ResizeArguments *args, Footprint rows, Footprint columns,
                               const global Element *plane, int stride, int length)
{
    // Starting at -0, and not dividing by 1, keeps a single tap bit-exact.
    KahanSum sum     = make_kahan_sum(-0.0f);
    KahanSum weights = sum;
    for (int y = rows.begin; y < rows.end; ++y)
    {
        const float row_weight = compute_tap_weight(args->y.filter, args->cubic_coefficient, rows, y);
        for (int x = columns.begin; x < columns.end; ++x)
        {
            const float weight =
                row_weight * compute_tap_weight(args->x.filter, args->cubic_coefficient, columns, x);
            kahan_add(&sum, weight * (is_border(args, y, x)
                                          ? args->fill_value
                                          : load4(plane + get_source_offset(args, y, x), stride, length)));
            kahan_add(&weights, weight);
        }
    }
    const float weight = get_kahan_total(weights).s0;
    return weight == 1.0f ? sum.rounded : get_kahan_total(sum) / weight;
}

/// The common case: a footprint of one tap, or of two with linear interpolation.
typedef struct
{
    /// False for any other footprint, and for one that touches a border.
    bool is_valid;
    /// Offsets along the axis.
    int first;
    int second;
    /// The weight of `second`, which is 0 only if there is one tap.
    float fraction;
} TapPair;

INLINE TapPair make_tap_pair(const ResizeAxis *axis, bool has_border, Footprint footprint)
{
    const int     taps      = footprint.end - footprint.begin;
    const bool    is_linear = taps == 2 && axis->filter == filter_linear && footprint.unit == 1.0f;
    const bool    is_inside = footprint.begin >= 0 && footprint.end <= axis->inputs;
    const TapPair pair      = {(taps == 1 || is_linear) && (is_inside || !has_border),
                               clamp_tap(axis, footprint.begin) * axis->input_stride,
                               clamp_tap(axis, footprint.end - 1) * axis->input_stride,
                               is_linear ? footprint.fraction : 0.0f};
    return pair;
}

/// Keeps a single tap bit-exact.
INLINE float4 interpolate_linear(float4 first, float4 second, TapPair pair)
{
    return pair.fraction == 0.0f ? first : first * (1.0f - pair.fraction) + second * pair.fraction;
}

/// `is_vector` is a compile-time constant, and `lanes` is as for fetch4().
INLINE float4 interpolate_bilinear(bool is_vector, TapPair rows, TapPair columns, const global Element *plane,
                                   int4 lanes)
{
#define TAP(row, column) unpack_bits(is_vector, fetch4(is_vector, plane, rows.row + columns.column, lanes))
    if (rows.fraction == 0.0f && columns.fraction == 0.0f)
    {
        return TAP(first, first);
    }
    const float4 taps[] = {TAP(first, first), TAP(first, second), TAP(second, first), TAP(second, second)};
    return interpolate_linear(interpolate_linear(taps[0], taps[1], columns),
                              interpolate_linear(taps[2], taps[3], columns), rows);
}

kernel void resize(const ElementwiseLoop loop, const ResizeBlock block, const ResizeArguments args,
                   TENSOR(input), TENSOR(output) FUSION_PARAMETERS)
{
    ElementRun run;
    const int  height = locate_block(&loop, &block, &run);
    if (height == 0)
    {
        return;
    }
    const Footprint       columns     = compute_footprint(&args.x, run.offsets[resize_x]);
    const TapPair         column_pair = make_tap_pair(&args.x, args.has_border, columns);
    const global Element *plane       = ELEMENTS(Element, input) + run.offsets[resize_input];
    const int             stride      = run.strides[resize_input];
    const int4            lanes       = get_lane_offsets(stride, run.length);
    const bool            has_vectors =
        is_vector_access(plane, stride, run.length, args.y.input_stride | args.x.input_stride);

    for (int row = 0; row < height; ++row, advance_row(&block, &run))
    {
        const Footprint rows = compute_footprint(&args.y, run.offsets[resize_y]);
        if (args.raw_element_size != 0)
        {
            const int src_index =
                run.offsets[resize_input] + get_source_offset(&args, rows.begin, columns.begin);
            store_bits(load_bits(ELEMENTS(uchar, input), src_index, args.raw_element_size),
                       ELEMENTS(uchar, output), run.offsets[resize_output], args.raw_element_size);
            continue;
        }
        const TapPair row_pair = make_tap_pair(&args.y, args.has_border, rows);
        float4        result   = args.fill_value;
        if (row_pair.is_valid && column_pair.is_valid)
        {
            result = has_vectors ? interpolate_bilinear(true, row_pair, column_pair, plane, lanes)
                                 : interpolate_bilinear(false, row_pair, column_pair, plane, lanes);
        }
        else if (rows.begin != rows.end && columns.begin != columns.end)
        {
            result = interpolate_taps(&args, rows, columns, plane, stride, run.length);
        }
        STORE_OUTPUT(result, ELEMENTS(Element, output) + run.offsets[resize_output],
                     run.strides[resize_output], run.offsets[resize_row], run.offsets[resize_column],
                     run.length);
    }
}
