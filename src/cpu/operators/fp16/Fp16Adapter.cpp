#include "src/cpu/operators/fp16/Fp16Adapter.h"

#include "src/cpu/kernels/fp16/Fp16Convert.h"
#include "src/cpu/operators/elementwise/ElementwiseLoop.h"

namespace arm_compute::cpu
{
namespace
{
/// 128 KiB, which stay in the L2 cache between the two conversions.
constexpr Index tile_floats = 32768;
/// 1 MiB: a few hundred pixels of a wide layer, which amortize a pass over its weights.
constexpr Index gemm_tile_floats = 262144;

/// The TensorDesc::packing of constant weights that the F32 operator takes as a dense copy. It exempts them
/// from conversion.
constexpr Index dense_packing = INT64_MAX;

void convert_floats(const TensorDesc &src, View source, const TensorDesc &dst, View destination,
                    int thread_count, IScheduler *scheduler)
{
    ElementwiseLoop({&src, 1}, dst, thread_count, ElementwiseLoop::BroadcastMode::Expanded)
        .run_by_rows({{}, scheduler}, std::array{source, destination},
                     dst.type == DataType::F32 ? cast_fp16_to_fp32 : cast_fp32_to_fp16);
}
} // namespace

PackedFormat Fp16Adapter::get_weights_format(const TensorDesc &constant) const
{
    PackedFormat format = _fp32_operator->get_packed_format(1, constant);
    format.operand.packing =
        _options.is_gemm && format.operand.packing == 0 ? dense_packing : format.operand.packing;
    return format;
}

void Fp16Adapter::pack_weights(const TensorDesc &constant, View source, View destination) const
{
    _fp32_operator->pack(1, constant, source, destination);
}

std::size_t Fp16Adapter::reshape(TensorDescs operands, int thread_count)
{
    _tiling = _options.tile(operands);
    _tiling.choose_tile_size(_options.is_gemm ? gemm_tile_floats : tile_floats);
    _box_bytes = 0;
    for (std::size_t index = 0; index < operands.size(); ++index)
    {
        const Fp16Tiling::TiledOperand &tiled = _tiling.tiled_operands[index];
        _boxes[index]                         = tiled.operand;
        _boxes[index].packing = tiled.operand.packing != dense_packing ? tiled.operand.packing : 0;
        if (tiled.needs_conversion())
        {
            _boxes[index]   = make_dense_in_order(DataType::F32, _tiling.get_box_shape(tiled), tiled.order);
            _offsets[index] = _box_bytes;
            _box_bytes += round_up(_boxes[index].element_count(), floats_per_cache_line) * sizeof(float);
        }
    }

    // If there are too few tiles for load balancing, they run sequentially, each on all threads.
    const Index tiles         = _tiling.tile_count();
    const bool  has_few_tiles = tiles < 2 * Index{thread_count} && tiles % thread_count != 0;
    _thread_count             = has_few_tiles ? thread_count : 1;
    _parallel_for             = ParallelFor(
        tiles, has_few_tiles ? 1 : thread_count,
        _box_bytes + _fp32_operator->reshape(std::span(_boxes).first(operands.size()), _thread_count));
    return _parallel_for.workspace_bytes();
}

void Fp16Adapter::run(Views views, const RunContext &context) const
{
    _parallel_for.run(context, [&](Index tile_index, View scratch)
                      { run_tile(_tiling.get_tile(tile_index), views, {scratch, context.scheduler}); });
}

void Fp16Adapter::run_tile(const Fp16Tiling::Tile &tile, Views views, const RunContext &context) const
{
    std::array<View, Fp16Tiling::max_operands> boxes;
    for (std::size_t index = 0; index < views.size(); ++index)
    {
        const bool needs_conversion = _tiling.tiled_operands[index].needs_conversion();
        boxes[index]                = needs_conversion ? context.workspace + _offsets[index] : views[index];
        if (needs_conversion && (index < _tiling.first_output || _options.accumulates))
        {
            load_box(index, tile, views[index], boxes[index], context.scheduler);
        }
    }
    _fp32_operator->run(std::span(boxes).first(views.size()), context.skip_workspace(_box_bytes));
    for (std::size_t index = _tiling.first_output; index < views.size(); ++index)
    {
        if (_tiling.tiled_operands[index].needs_conversion())
        {
            store_box(index, tile, boxes[index], views[index], context.scheduler);
        }
    }
}

Fp16Adapter::Intersection Fp16Adapter::intersect_box(std::size_t index, const Fp16Tiling::Tile &tile,
                                                     bool includes_halo) const
{
    const TensorDesc &operand = _tiling.tiled_operands[index].operand;
    Intersection      intersection{operand, _boxes[index]};
    for (int axis = 0; axis < operand.rank(); ++axis)
    {
        const auto [grid_axis, stride, before, after] = _tiling.tiled_operands[index].axis_mappings[axis];
        if (grid_axis == Fp16Tiling::untiled)
        {
            continue;
        }
        const Range core{tile[grid_axis].first * stride, tile[grid_axis].last * stride};
        const Range box{core.first - before, core.last + after};
        const Range requested = includes_halo ? box : core;
        const Index begin     = std::max<Index>(requested.first, 0);
        const Index extent    = std::max<Index>(std::min(requested.last, operand.shape[axis]) - begin, 0);
        intersection.in_operand.shape[axis] = extent;
        intersection.in_box.shape[axis]     = extent;
        intersection.operand_offset += begin * operand.strides[axis] * sizeof(half);
        intersection.box_offset += (begin - box.first) * intersection.in_box.strides[axis] * sizeof(float);
    }
    return intersection;
}

void Fp16Adapter::load_box(std::size_t index, const Fp16Tiling::Tile &tile, View operand, View box,
                           IScheduler *scheduler) const
{
    const Intersection intersection = intersect_box(index, tile, true);
    if (intersection.in_box.shape != _boxes[index].shape)
    {
        std::fill_n(box.as<float>(), _boxes[index].element_count(), _options.fill_value);
    }
    if (intersection.in_box.element_count() > 0)
    {
        convert_floats(intersection.in_operand, operand + intersection.operand_offset, intersection.in_box,
                       box + intersection.box_offset, _thread_count, scheduler);
    }
}

void Fp16Adapter::store_box(std::size_t index, const Fp16Tiling::Tile &tile, View box, View operand,
                            IScheduler *scheduler) const
{
    const Intersection intersection = intersect_box(index, tile, false);
    convert_floats(intersection.in_box, box + intersection.box_offset, intersection.in_operand,
                   operand + intersection.operand_offset, _thread_count, scheduler);
}
} // namespace arm_compute::cpu
