#include "src/gpu/cl/kernels/quantized/requantize.cl"
#include "src/gpu/cl/kernels/resize/resize_taps.cl"

/// As ops::QuantizedResize::Taps, for the positions [begin, end).
typedef struct
{
    int begin;
    int end;
    int first_weight;
    int other_weight;
} IntegerTaps;

INLINE IntegerTaps compute_integer_taps(const ResizeAxis *axis, int position)
{
    const Footprint footprint = compute_exact_footprint(axis->filter, axis->exact, position);
    IntegerTaps     taps      = {footprint.begin, footprint.end, 1, 1};
    if (axis->filter == filter_linear)
    {
        const ulong denominator        = axis->exact.denominator.value;
        const ulong fraction_numerator = get_exact_numerator(axis->exact, position) % denominator;
        taps.other_weight              = (fraction_numerator * bilinear_unit + denominator / 2) / denominator;
        taps.first_weight              = bilinear_unit - taps.other_weight;
    }
    return taps;
}

INLINE int get_integer_weight(IntegerTaps taps, int tap)
{
    return tap == taps.begin ? taps.first_weight : taps.other_weight;
}

INLINE int4 interpolate_int8(const ResizeArguments *args, const RequantParams *requant, IntegerTaps rows,
                             IntegerTaps columns, const global uchar *input, const ElementRun *run)
{
    int4 accumulators = 0;
    int  divisor      = 0;
    for (int y = rows.begin; y < rows.end; ++y)
    {
        for (int x = columns.begin; x < columns.end; ++x)
        {
            const int  weight = get_integer_weight(rows, y) * get_integer_weight(columns, x);
            const int4 values =
                is_border(args, y, x)
                    ? (int)args->fill_value
                    : load_integers(requant->input_type, input,
                                    run->offsets[resize_input] + get_source_offset(args, y, x),
                                    run->strides[resize_input], run->length);
            accumulators += weight * (values - requant->input_zero_point);
            divisor += weight;
        }
    }
    return requantize_window(requant, accumulators, divisor);
}

kernel void resize_int8(const ElementwiseLoop loop, const ResizeBlock block, const ResizeArguments args,
                        TENSOR(input), TENSOR(output), const RequantParams                         requant)
{
    ElementRun run;
    const int  height = locate_block(&loop, &block, &run);
    if (height == 0)
    {
        return;
    }
    const IntegerTaps columns = compute_integer_taps(&args.x, run.offsets[resize_x]);
    for (int row = 0; row < height; ++row, advance_row(&block, &run))
    {
        const IntegerTaps rows = compute_integer_taps(&args.y, run.offsets[resize_y]);
        store_integers(requant.output_type,
                       interpolate_int8(&args, &requant, rows, columns, ELEMENTS(uchar, input), &run),
                       ELEMENTS(uchar, output), run.offsets[resize_output], run.strides[resize_output],
                       run.length);
    }
}
