// Selects the rows and taps of a GEMM tile. All rows of a tile belong to one phase (subconvolution), so a
// deconvolution never multiplies by the zeros in its dilated input. Any other GEMM has a single phase.
#include "src/gpu/cl/kernels/common/common.cl"
#include "src/gpu/cl/kernels/gemm/GemmArguments.h"

/// A phase along one axis.
typedef struct
{
    int first_output;
    int first_tap;
    int period;
    int taps;
} PhaseAxis;

/// Its K decomposes into (tap along y, tap along x, channel).
typedef struct
{
    PhaseAxis   y;
    PhaseAxis   x;
    FastDivisor channels;
    FastDivisor kernel_width;
    int         k_size;
} Phase;

/// A position in the whole filter.
typedef struct
{
    int y;
    int x;
    int channel;
} Tap;

/// A row's index within its batch entry. An out-of-range row gets a valid index, and `exists` is false.
typedef struct
{
    int  index;
    bool exists;
} PhaseRow;

#ifdef HAS_INPUT_DILATION
/// Extracts the phase index from `*tile`.
INLINE PhaseAxis extract_phase_axis(uint *tile, const Im2colAxis *window_axis, int kernel_extent)
{
    const uint phases = min(window_axis->input_dilation.value, window_axis->outputs.value);
    PhaseAxis  axis   = {*tile % phases, 0, window_axis->period, 0};
    *tile /= phases;
    for (; axis.first_tap < min(window_axis->period, kernel_extent); ++axis.first_tap)
    {
        int distance = abs(axis.first_output + axis.first_tap * window_axis->dilation + window_axis->start);
        if (fast_divmod(&distance, window_axis->input_dilation) == 0)
        {
            axis.taps = (uint)(kernel_extent - 1 - axis.first_tap) / window_axis->period + 1;
            break;
        }
    }
    return axis;
}

/// Replaces `*tile` with the tile index within the phase.
INLINE Phase extract_phase(uint *tile, const GemmArguments *p, const LhsArguments *a)
{
    const int       kernel_height = fast_divide(fast_divide(p->k_size, p->channels), p->kernel_width);
    const PhaseAxis x             = extract_phase_axis(tile, &a->x, p->kernel_width.value);
    const PhaseAxis y             = extract_phase_axis(tile, &a->y, kernel_height);
    const Phase     phase         = {y, x, p->channels, p->kernel_width, y.taps * x.taps * p->channels.value};
    return phase;
}

/// Extracts one output coordinate from a phase's `*row`. All phases are indexed with the length of the first.
INLINE uint extract_output_position(uint *row, const Im2colAxis *window_axis, PhaseAxis axis)
{
    const uint length   = fast_divide(window_axis->outputs.value - 1, window_axis->input_dilation) + 1;
    const uint position = *row % length;
    *row /= length;
    return axis.first_output + position * window_axis->input_dilation.value;
}

INLINE PhaseRow get_phase_row(const GemmArguments *p, const LhsArguments *a, const Phase *phase, uint row)
{
    const uint     width     = a->x.outputs.value;
    const uint     height    = a->y.outputs.value;
    const uint     images    = fast_divide(fast_divide(p->rows, a->x.outputs), a->y.outputs);
    const uint     x         = extract_output_position(&row, &a->x, phase->x);
    const uint     y         = extract_output_position(&row, &a->y, phase->y);
    const bool     exists    = (x < width) & (y < height) & (row < images);
    const PhaseRow phase_row = {exists ? (row * height + y) * width + x : 0, exists};
    return phase_row;
}

INLINE Tap get_tap(const Phase *phase, int k)
{
    const int  channel = fast_divmod(&k, phase->channels);
    const uint width   = max(phase->x.taps, 1);
    const Tap  tap     = {phase->y.first_tap + k / width * phase->y.period,
                          phase->x.first_tap + k % width * phase->x.period, channel};
    return tap;
}
#else
INLINE Phase make_single_phase(const GemmArguments *p)
{
    const Phase phase = {{0}, {0}, p->channels, p->kernel_width, p->k_size};
    return phase;
}

INLINE Phase extract_phase(uint *tile, const GemmArguments *p, const LhsArguments *a)
{
    return make_single_phase(p);
}

INLINE PhaseRow get_phase_row(const GemmArguments *p, const LhsArguments *a, const Phase *phase, uint row)
{
    const PhaseRow phase_row = {min((int)row, p->rows - 1), (int)row < p->rows};
    return phase_row;
}

INLINE Tap get_tap(const Phase *phase, int k)
{
    Tap tap;
    tap.channel = fast_divmod(&k, phase->channels);
    tap.x       = fast_divmod(&k, phase->kernel_width);
    tap.y       = k;
    return tap;
}
#endif
