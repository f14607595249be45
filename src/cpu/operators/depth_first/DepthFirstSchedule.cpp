#include "src/cpu/operators/depth_first/DepthFirstSchedule.h"

namespace arm_compute::cpu
{
namespace
{
/// 256 KiB of ring buffers leave room for the weights and the streamed images in a 512 KiB L2 cache.
constexpr Index target_ring_floats = 65536;
/// Tiles are not narrowed if their halos would multiply the work by more than this.
constexpr double max_overhead = 1.06;
/// Above 4 MiB of ring buffers, tiles are narrowed regardless of the overhead.
constexpr Index max_ring_floats = 1 << 20;
constexpr Index min_tile_width  = 16;

constexpr Index round_down(Index value, Index multiple)
{
    return value - (value % multiple + multiple) % multiple;
}

Range get_hull(Range lhs, Range rhs)
{
    return lhs.size() <= 0   ? rhs
           : rhs.size() <= 0 ? lhs
                             : Range{std::min(lhs.first, rhs.first), std::max(lhs.last, rhs.last)};
}

Range intersect(Range lhs, Range rhs)
{
    return {std::max(lhs.first, rhs.first), std::min(lhs.last, rhs.last)};
}

/// Calls `visit(source, receptive_field)` for each earlier stage that `stage` reads.
template <typename Visit>
void for_each_source(const DepthFirstSchedule::Stage &stage, ImageAxis axis, const Visit &visit)
{
    for (std::size_t input = 0; input < stage.sources.size(); ++input)
    {
        if (stage.sources[input] != ops::DepthFirstGroup::external_source)
        {
            visit(stage.sources[input], input > 0             ? ops::DepthFirstGroup::ReceptiveField()
                                        : axis == height_axis ? stage.y
                                                              : stage.x);
        }
    }
}
} // namespace

void DepthFirstSchedule::propagate_ranges(std::span<Range> ranges, ImageAxis axis, bool clips) const
{
    std::fill_n(ranges.begin(), stages.size() - 1, Range());
    for (std::size_t stage_index = stages.size(); stage_index-- > 0;)
    {
        const Stage &stage = stages[stage_index];
        const Range  full{0, stage.shape[axis]};
        Range       &range = ranges[stage_index];
        if (clips && intersect(range, full).size() <= 0)
        {
            range = {};
            continue;
        }
        range = clips ? intersect(range, full) : range;
        if (stage.alignment > 1)
        {
            range = {round_down(range.first, stage.alignment), -round_down(-range.last, stage.alignment)};
        }
        for_each_source(
            stage, axis, [&](std::size_t source, const ops::DepthFirstGroup::ReceptiveField &receptive_field)
            { ranges[source] = get_hull(ranges[source], receptive_field.get_input_range(range)); });
        range = clips ? intersect(range, full) : range;
    }
}

void DepthFirstSchedule::set_row_steps(Index row_step)
{
    std::array<Index, max_stages> first_read_rows{}; // The first row read in iteration 0.
    std::ranges::for_each(stages, [](Stage &stage) { stage.row_step = 0; });
    stages.back().row_step = row_step;
    stages.back().lead     = 0;
    for (std::size_t stage_index = stages.size(); stage_index-- > 0;)
    {
        Stage &stage    = stages[stage_index];
        stage.lead      = -round_down(-stage.lead, stage.alignment);
        stage.ring_rows = round_up(
            stage.lead + stage.row_step - std::min(first_read_rows[stage_index], stage.lead), stage.row_step);
        for_each_source(
            stage, height_axis,
            [&](std::size_t index, const ops::DepthFirstGroup::ReceptiveField &receptive_field)
            {
                Stage      &source = stages[index];
                const Range read = receptive_field.get_input_range({stage.lead, stage.lead + stage.row_step});
                const bool  is_first =
                    std::exchange(source.row_step, stage.row_step * receptive_field.stride) == 0;
                source.lead = std::max(read.last - source.row_step, is_first ? INT64_MIN : source.lead);
                first_read_rows[index] = std::min(read.first, is_first ? INT64_MAX : first_read_rows[index]);
            });
    }
}

Index DepthFirstSchedule::choose_row_step(Index tile_width) const
{
    const Dims &output   = stages.back().shape;
    Index       row_step = 1;
    for (const Stage &stage : stages)
    {
        // A stage at a higher resolution has proportionally more pixels per iteration.
        const Index scale = std::max<Index>(stage.shape[height_axis] / output[height_axis], 1);
        row_step          = std::max(row_step, divide_up(stage.target_pixels, tile_width * scale * scale));
    }
    return round_up(std::min(row_step, output[height_axis]), _alignment);
}

Index DepthFirstSchedule::allocate_rings(Index tile_width)
{
    set_row_steps(choose_row_step(tile_width));
    std::array<Range, max_stages> columns;
    columns[stages.size() - 1] = {0, tile_width};
    propagate_ranges(columns, width_axis, false);
    Index ring_floats = 0;
    for (std::size_t stage_index = 0; stage_index < stages.size(); ++stage_index)
    {
        Stage &stage  = stages[stage_index];
        stage.columns = std::min(columns[stage_index].size(), stage.shape[width_axis]);
        stage.offset  = ring_floats;
        // A ring buffer with as many rows as the image never wraps.
        stage.ring_rows  = stage.ring_rows < stage.shape[height_axis] ? stage.ring_rows : 0;
        const Index rows = stage.ring_rows > 0 ? stage.ring_rows : stage.shape[height_axis];
        ring_floats += stage_index + 1 < stages.size()
                           ? round_up(rows * stage.columns * stage.shape[channel_axis], floats_per_cache_line)
                           : 0;
    }
    return ring_floats;
}

double DepthFirstSchedule::estimate_overhead(Index width) const
{
    const Index                   image_width = stages.back().shape[width_axis];
    std::array<Range, max_stages> columns;
    columns[stages.size() - 1] = {0, width};
    propagate_ranges(columns, width_axis, false);

    double tiled = 0;
    double full  = 0;
    for (std::size_t stage_index = 0; stage_index < stages.size(); ++stage_index)
    {
        const Stage &stage = stages[stage_index];
        tiled += stage.cycles * static_cast<double>(columns[stage_index].size() * image_width) /
                 static_cast<double>(width * stage.shape[width_axis]);
        full += stage.cycles;
    }
    return tiled / full;
}

Index DepthFirstSchedule::plan(int thread_count)
{
    const Dims &output = stages.back().shape;
    const Index height = output[height_axis];
    const Index width  = output[width_axis];
    double      cycles = 0;
    _alignment         = 1;
    for (const Stage &stage : stages)
    {
        cycles += stage.cycles;
        _alignment = std::lcm(_alignment, stage.alignment);
    }
    _worker_count = ParallelFor::choose_worker_count(cycles, thread_count);

    _columns          = Partition(width, width, _alignment);
    Index ring_floats = allocate_rings(_columns.size);
    while (ring_floats > target_ring_floats && _columns.size > min_tile_width)
    {
        const Partition narrower(width, _columns.size * 2 / 3, _alignment);
        if (ring_floats <= max_ring_floats && estimate_overhead(narrower.size) > max_overhead)
        {
            break;
        }
        _columns    = narrower;
        ring_floats = allocate_rings(_columns.size);
    }

    // Partition the rows until the workers have equal loads, or enough tasks that the imbalance is small.
    constexpr Index max_tasks_per_worker = 8;
    const Index     column_tile_count    = output[batch_axis] * _columns.count;
    const Index row_tile_count = std::min(_worker_count / std::gcd<Index>(column_tile_count, _worker_count),
                                          divide_up(max_tasks_per_worker * _worker_count, column_tile_count));
    _rows                      = Partition(height, divide_up(height, row_tile_count), _alignment);
    return ring_floats;
}

DepthFirstSchedule::Tile DepthFirstSchedule::get_tile(Index task) const
{
    const std::size_t last = stages.size() - 1;
    Tile              tile;
    const auto [images, rows, columns] =
        get_task_ranges(task, Partition(stages.back().shape[batch_axis], 1), _rows, _columns);
    tile.image         = images.first;
    tile.rows[last]    = rows;
    tile.columns[last] = columns;
    propagate_ranges(tile.rows, height_axis, true);
    propagate_ranges(tile.columns, width_axis, true);

    tile.iterations = {INT64_MAX, divide_up(rows.last, stages.back().row_step)};
    for (std::size_t stage_index = 0; stage_index <= last; ++stage_index)
    {
        const Stage &stage = stages[stage_index];
        tile.iterations.first =
            std::min(tile.iterations.first,
                     round_down(tile.rows[stage_index].first - stage.lead, stage.row_step) / stage.row_step);
        if (tile.columns[stage_index].size() <= 0)
        {
            tile.rows[stage_index] = {};
        }
    }
    return tile;
}

Range DepthFirstSchedule::get_rows(const Tile &tile, std::size_t stage, Index iteration) const
{
    const Index begin = iteration * stages[stage].row_step + stages[stage].lead;
    return intersect({begin, begin + stages[stage].row_step}, tile.rows[stage]);
}

ImageView DepthFirstSchedule::get_ring(const Tile &tile, std::size_t stage, float *rings) const
{
    const Stage &producer = stages[stage];
    ImageView    ring;
    ring.data         = rings + producer.offset;
    ring.pixel_stride = producer.shape[channel_axis];
    ring.row_stride   = tile.columns[stage].size() * ring.pixel_stride;
    ring.ring_rows    = producer.ring_rows;
    ring.first_row =
        producer.lead + round_down(-producer.lead, producer.row_step); // So that no iteration's rows wrap.
    ring.first_column = tile.columns[stage].first;
    return ring;
}
} // namespace arm_compute::cpu
