// Resamples input rows to the output's width, keeps the last few, and blends those into output rows. An
// enlarged image therefore costs one pass along each input row, however many output rows read it.
#pragma once

#include "src/cpu/FlatAxes.h"
#include "src/cpu/ParallelFor.h"
#include "src/cpu/kernels/resize/Resample.h"

namespace arm_compute::cpu
{
/// The taps of each output position along one axis.
class AxisFilter
{
public:
    virtual ~AxisFilter() = default;

    virtual Index get_max_tap_count() const = 0;

    /// Returns at least one input position, possibly outside the image, and writes a weight for each.
    virtual Range get_taps(Index position, float *weights) const = 0;
};

/// Images whose pixels are each a contiguous run of channels.
struct Images
{
    FlatAxes planes;
    Index    height       = 1;
    Index    width        = 1;
    Index    channels     = 1;
    Index    row_stride   = 0;
    Index    pixel_stride = 0;

    Index element_count() const { return planes.count() * height * width * channels; }
    Index get_offset(Index plane, Index y, Index x) const
    {
        return planes.get_offset(plane) + y * row_stride + x * pixel_stride;
    }
};

class Resampler
{
public:
    struct Problem
    {
        Images input;
        Images output;
        /// The value outside the image, or empty to repeat the edge.
        std::optional<float> border;
    };

    /// False where a filter has so many taps that a float sum could lose too much, or where an input row is
    /// too long for offsets of 32 bits.
    static bool can_run(const Images &input, const AxisFilter &ys, const AxisFilter &xs);

    /// Returns the workspace size in bytes.
    std::size_t reshape(const Problem &problem, const AxisFilter &ys, const AxisFilter &xs, int thread_count);

    void run(const AxisFilter &ys, const AxisFilter &xs, const float *input, float *output,
             const RunContext &context) const;

private:
    class RowCache;

    Index   get_table_length() const { return (3 * _column_taps + 1) * _table_stride; }
    RowTaps build_tables(const AxisFilter &xs, Range columns, View scratch) const;
    void run_task(Index task, const AxisFilter &ys, const AxisFilter &xs, const float *input, float *output,
                  View scratch) const;

    Problem     _problem;
    Index       _row_taps          = 1;
    Index       _column_taps       = 1;
    Index       _cached_row_count  = 2;
    Index       _outputs_per_pixel = 1;
    Index       _table_stride      = 0;
    Partition   _planes;
    Partition   _rows;
    Partition   _columns;
    ParallelFor _parallel_for;
};
} // namespace arm_compute::cpu
