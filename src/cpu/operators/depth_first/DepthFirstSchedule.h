// The schedule of a depth-first operator group.
//
// A task computes a tile of the last stage's output from top to bottom. In each iteration, every stage
// computes its next few rows, just far enough ahead of its consumers, into a ring buffer that holds them
// until the last consumer has read them. Adjacent tiles both compute their shared halo.
#pragma once

#include "src/core/operators/DepthFirstGroup.h"
#include "src/cpu/ParallelFor.h"
#include "src/cpu/RowTile.h"

namespace arm_compute::cpu
{
class DepthFirstSchedule
{
public:
    /// The group's operators, and an optional leading conversion to NHWC.
    static constexpr std::size_t max_stages = ops::DepthFirstGroup::max_stage_count + 1;

    struct Stage
    {
        /// The indices of the earlier stages that this one reads.
        std::array<std::size_t, 2>           sources;
        ops::DepthFirstGroup::ReceptiveField y;
        ops::DepthFirstGroup::ReceptiveField x;
        Dims                                 shape;
        Index                                alignment = 1;
        /// The pixels per iteration at which the stage runs near its peak speed.
        Index  target_pixels = 1;
        double cycles        = 0;

        // Iteration t computes `row_step` rows, starting at t * row_step + lead.
        Index row_step = 0;
        Index lead     = 0;
        /// The ring buffer's row count, maximum column count, and offset in floats in a worker's scratch.
        Index ring_rows = 0;
        Index columns   = 0;
        Index offset    = 0;
    };

    /// The region of each stage that one task computes.
    struct Tile
    {
        Index                         image;
        std::array<Range, max_stages> rows;
        std::array<Range, max_stages> columns;
        Range                         iterations;
    };

    DepthFirstSchedule() { stages.reserve(max_stages); }

    /// Call after filling `stages`. Returns the size of one worker's ring buffers, in floats.
    Index plan(int thread_count);

    int   worker_count() const { return _worker_count; }
    Index task_count() const { return stages.back().shape[batch_axis] * _rows.count * _columns.count; }
    Tile  get_tile(Index task) const;

    Range     get_rows(const Tile &tile, std::size_t stage, Index iteration) const;
    ImageView get_ring(const Tile &tile, std::size_t stage, float *rings) const;

    std::vector<Stage> stages;

private:
    /// Computes the ranges of all stages along `axis` from that of the last stage.
    void propagate_ranges(std::span<Range> ranges, ImageAxis axis, bool clips) const;
    void set_row_steps(Index row_step);
    /// Returns the total size of the ring buffers, in floats.
    Index allocate_rings(Index tile_width);
    /// The work per pixel of an interior tile of `width` columns, relative to that of the whole image.
    double estimate_overhead(Index width) const;
    Index  choose_row_step(Index tile_width) const;

    Index     _alignment    = 1;
    int       _worker_count = 1;
    Partition _rows;
    Partition _columns;
};
} // namespace arm_compute::cpu
