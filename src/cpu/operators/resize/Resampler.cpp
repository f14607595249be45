#include "src/cpu/operators/resize/Resampler.h"

namespace arm_compute::cpu
{
namespace
{
/// The size of a task's tables and of each cached row. Together they stay in the L1 cache.
constexpr Index max_entries = 2048;
// Enough rows and planes to amortize building the tables.
constexpr Index max_rows         = 128;
constexpr Index outputs_per_task = 65536;
/// With fewer channels than this, vectors run across the pixels of a row.
constexpr Index min_vector_channels = 5;
/// Enough for a cubic filter. A wider filter downscales, so its output rows share fewer input rows.
constexpr Index  max_cached_rows    = 4;
constexpr Index  max_blended_taps   = 64;
constexpr Index  table_alignment    = 16;
constexpr double cycles_per_element = 2;
} // namespace

/// A cache of resampled input rows. Adjacent rows have different slots, so two that are blended never evict
/// each other.
class Resampler::RowCache
{
public:
    RowCache(const Resampler &resampler, const RowTaps &taps, Index length, const float *input, float *slots)
        : _problem(resampler._problem), _taps(taps), _length(length),
          _slot_mask(resampler._cached_row_count - 1), _input(input), _slots(slots)
    {
        _slot_keys.fill({-1, 0});
    }

    const float *at(Index plane, Index y)
    {
        y                       = _problem.border ? y : std::clamp<Index>(y, 0, _problem.input.height - 1);
        float *const cached_row = _slots + (y & _slot_mask) * _length;
        if (std::exchange(_slot_keys[y & _slot_mask], {plane, y}) != std::pair(plane, y))
        {
            write(plane, y, cached_row);
        }
        return cached_row;
    }

    /// Resamples a row without keeping it.
    void write(Index plane, Index y, float *dst) const
    {
        const Images &input   = _problem.input;
        const Index   nearest = std::clamp<Index>(y, 0, input.height - 1);
        if (_problem.border && y != nearest)
        {
            std::fill_n(dst, _length, *_problem.border);
        }
        else
        {
            resample_row(_taps, input.channels / _taps.outputs_per_pixel,
                         _input + input.get_offset(plane, nearest, 0), dst);
        }
    }

private:
    const Problem                                       &_problem;
    RowTaps                                              _taps;
    Index                                                _length;
    Index                                                _slot_mask;
    const float                                         *_input;
    float                                               *_slots;
    std::array<std::pair<Index, Index>, max_cached_rows> _slot_keys;
};

bool Resampler::can_run(const Images &input, const AxisFilter &ys, const AxisFilter &xs)
{
    return std::max(ys.get_max_tap_count(), xs.get_max_tap_count()) <= max_blended_taps &&
           (input.width == 1 || input.width * input.pixel_stride <= max_extent);
}

std::size_t Resampler::reshape(const Problem &problem, const AxisFilter &ys, const AxisFilter &xs,
                               int thread_count)
{
    const Images &output   = problem.output;
    const Index   channels = output.channels;
    _problem               = problem;
    _row_taps              = ys.get_max_tap_count();
    _column_taps           = xs.get_max_tap_count();
    _cached_row_count      = _row_taps <= 2 ? 2 : max_cached_rows;
    _outputs_per_pixel     = channels < min_vector_channels ? channels : 1;

    _columns = Partition(output.width, max_entries / std::max(_column_taps * _outputs_per_pixel, channels));
    _rows    = Partition(output.height, max_rows);
    _planes  = Partition(output.planes.count(), outputs_per_task / (_rows.size * _columns.size * channels));
    _table_stride = round_up(_columns.size * _outputs_per_pixel, table_alignment);

    const auto elements =
        static_cast<double>(std::max(problem.input.element_count(), output.element_count()));
    const Index scratch_length =
        get_table_length() + _cached_row_count * _columns.size * channels + _rows.size * _row_taps;
    _parallel_for =
        ParallelFor::for_cost(_planes.count * _rows.count * _columns.count, elements * cycles_per_element,
                              thread_count, scratch_length * sizeof(float));
    return _parallel_for.workspace_bytes();
}

void Resampler::run(const AxisFilter &ys, const AxisFilter &xs, const float *input, float *output,
                    const RunContext &context) const
{
    _parallel_for.run(context,
                      [&](Index task, View scratch) { run_task(task, ys, xs, input, output, scratch); });
}

RowTaps Resampler::build_tables(const AxisFilter &xs, Range columns, View scratch) const
{
    auto *const  offsets   = scratch.as<std::int32_t>();
    float *const weights   = scratch.as<float>() + _column_taps * _table_stride;
    float *const constants = weights + _column_taps * _table_stride;
    std::fill_n(offsets, _column_taps * _table_stride, 0);
    std::fill_n(weights, (_column_taps + 1) * _table_stride, 0.0f);

    const Images &input = _problem.input;
    for (Index column = 0; column < columns.size(); ++column)
    {
        float       tap_weights[max_blended_taps];
        const Range taps = xs.get_taps(columns.first + column, tap_weights);
        for (Index tap = 0; tap < _column_taps; ++tap)
        {
            const Index x         = std::min(taps.first + tap, taps.last - 1);
            const float weight    = tap < taps.size() ? tap_weights[tap] : 0;
            const bool  is_border = _problem.border && tap < taps.size() && (x < 0 || x >= input.width);
            for (Index channel = 0; channel < _outputs_per_pixel; ++channel)
            {
                const Index index                    = column * _outputs_per_pixel + channel;
                offsets[tap * _table_stride + index] = static_cast<std::int32_t>(
                    std::clamp<Index>(x, 0, input.width - 1) * input.pixel_stride + channel);
                weights[tap * _table_stride + index] = is_border ? 0 : weight;
                constants[index] += is_border ? weight * *_problem.border : 0;
            }
        }
    }
    RowTaps taps{columns.size() * _outputs_per_pixel,
                 _column_taps,
                 _table_stride,
                 offsets,
                 weights,
                 constants,
                 _outputs_per_pixel,
                 input.pixel_stride == input.channels ? input.width * input.channels : 0,
                 offsets + (2 * _column_taps + 1) * _table_stride};
    prepare_taps(taps, input.channels / _outputs_per_pixel);
    return taps;
}

void Resampler::run_task(Index task, const AxisFilter &ys, const AxisFilter &xs, const float *input,
                         float *output, View scratch) const
{
    const auto [planes, rows, columns] = get_task_ranges(task, _planes, _rows, _columns);
    const Images &images               = _problem.output;
    const Index   length               = columns.size() * images.channels;
    float *const  slots                = scratch.as<float>() + get_table_length();
    RowCache      row_cache(*this, build_tables(xs, columns, scratch), length, input, slots);

    float *const weights_of_rows = slots + _cached_row_count * length;
    Range        taps_of_rows[max_rows];
    for (Index row = 0; row < rows.size(); ++row)
    {
        taps_of_rows[row] = ys.get_taps(rows.first + row, weights_of_rows + row * _row_taps);
    }

    // The pixels of a padded output are written one by one.
    const Index run       = images.pixel_stride == images.channels ? length : images.channels;
    const auto  write_row = [&](Index plane, Range taps, const float *weights, float *row_start)
    {
        if (_row_taps == 1 && weights[0] == 1 && run == length)
        {
            return row_cache.write(plane, taps.first, row_start);
        }
        const float *const base = row_cache.at(plane, taps.first);
        for (Index tap = 1; tap < std::max<Index>(taps.size(), 2); ++tap)
        {
            const float *const next_row = tap < taps.size() ? row_cache.at(plane, taps.first + tap) : nullptr;
            float             *dst      = row_start;
            for (Index start = 0; start < length; start += run, dst += images.pixel_stride)
            {
                blend_rows(tap == 1 ? base + start : dst, tap == 1 ? weights[0] : 1,
                           next_row != nullptr ? next_row + start : nullptr,
                           next_row != nullptr ? weights[tap] : 0, dst, run);
            }
        }
    };
    for (Index plane = planes.first; plane < planes.last; ++plane)
    {
        for (Index row = 0; row < rows.size(); ++row)
        {
            write_row(plane, taps_of_rows[row], weights_of_rows + row * _row_taps,
                      output + images.get_offset(plane, rows.first + row, columns.first));
        }
    }
}
} // namespace arm_compute::cpu
