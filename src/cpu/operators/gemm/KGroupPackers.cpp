#include "src/cpu/operators/gemm/KGroupPackers.h"

#include "src/runtime/scheduler/ThreadCount.h"

namespace arm_compute::cpu
{
namespace
{
/// With the largest KC, these take 32 KiB of stack.
constexpr Index columns_per_iteration = 16;
/// A multiple of every NR.
constexpr Index columns_per_task = 64;
} // namespace

void KGroupLhsPacker::write(Range rows, const KBlock &block, KGroup *dst) const
{
    const Index kr  = get_kr(_k_packing.type);
    const Index end = (block.begin + block.size()) * kr;
    for (Index row = 1; end > _length && row <= rows.size(); ++row)
    {
        dst[row * block.size() - 1] = 0;
    }
    pack_values(rows, {block.begin * kr, std::min(end, _length)}, reinterpret_cast<std::byte *>(dst),
                block.size());
}

StridedRows KGroupLhsPacker::locate(Index first_row, Index count, const KBlock &block,
                                    PerRow<const float *> *rows, float *scratch) const
{
    write({first_row, first_row + count}, block, reinterpret_cast<KGroup *>(scratch));
    for (Index row = 0; row < count; ++row)
    {
        (*rows)[row] = scratch + row * block.size();
    }
    return {};
}

void KGroupMatrixPacker::pack_values(Range rows, Range values, std::byte *dst, Index dst_stride) const
{
    const auto pack_k_rows = [&](Index row, Index row_offset, Index row_count)
    {
        const auto pack_run = [&](Index position, Index k_offset, Index count)
        {
            pack_k_groups(
                k_packing(), row_count, count, _data + (row_offset + k_offset) * k_packing().source_size(),
                {_matrix.rows.stride(), _matrix.k_axes.stride()},
                dst + row * dst_stride * Index{sizeof(KGroup)} + position * k_packing().value_size(),
                dst_stride);
        };
        _matrix.k_axes.for_each_run(values.first, values.size(), pack_run);
    };
    _matrix.rows.for_each_run(rows.first, rows.size(), pack_k_rows);
}

KGroupWeights::KGroupWeights(const TensorDesc &columns, int batch_axis_count, const KPacking &k_packing)
    : _source(columns, columns.rank() - batch_axis_count - 1), _k_packing(k_packing)
{
    Dims shape = columns.shape.slice(0, batch_axis_count);
    shape.push_back(divide_up(_source.k_axes.count(), get_kr(k_packing.type)));
    shape.push_back(columns.shape[batch_axis_count]);
    _groups = make_dense(DataType::S32, shape);
    broadcast_batch(shape);
    _panel_bytes = _matrix.packed_bytes();
}

KGroupWeights KGroupWeights::from_matrices(const TensorDesc &rhs, const KPacking &k_packing)
{
    TensorDesc columns = rhs;
    std::swap(columns.shape[-1], columns.shape[-2]);
    std::swap(columns.strides[-1], columns.strides[-2]);
    return {columns, rhs.rank() - 2, k_packing};
}

KGroupWeights KGroupWeights::from_filters(const TensorDesc &weights, Index groups, const KPacking &k_packing)
{
    const Dims &shape = weights.shape;
    return {permuted(*reshaped(weights, {groups, shape[0] / groups, shape[1], shape[2], shape[3]}),
                     {0, 1, 3, 4, 2}),
            1, k_packing};
}

KGroupWeights &KGroupWeights::broadcast_batch(const Dims &batch_shape)
{
    Dims shape = batch_shape;
    shape[-2]  = _groups.shape[-2];
    _matrix    = make_matrix(broadcast(_groups, shape));

    Dims sums_shape = _groups.shape;
    sums_shape[-2] = shape[-2] = 1;
    _column_sum_offsets =
        FlatAxes(broadcast(make_dense(DataType::S32, sums_shape), shape), 0, shape.size() - 2);
    return *this;
}

PackedFormat KGroupWeights::get_packed_format(const TensorDesc &constant, Index groups) const
{
    TensorDesc packed = make_dense(constant.type, constant.shape);
    // No F32 format has 0 segments.
    packed.packing = get_packing_id(groups, KBlocking(0, 0));
    return {packed, packed_bytes()};
}

void KGroupWeights::pack(const void *src, View dst, IScheduler *scheduler) const
{
    const KGroupMatrixPacker source(_source, _k_packing, src);
    const RhsMatrix          matrix = make_matrix(_groups);
    const Partition          chunks(columns(), columns_per_task, columns_per_task);
    const auto               pack_chunk = [&](Index task, View)
    {
        const Index         batch = task / chunks.count;
        const Range         chunk = chunks.range(task % chunks.count);
        const Index         begin = batch * columns() + chunk.first;
        std::int32_t *const chunk_sums =
            has_column_sums() ? (dst + _panel_bytes).as<std::int32_t>() + begin : nullptr;
        std::fill_n(chunk_sums, has_column_sums() ? chunk.size() : 0, 0);

        KGroup rows[columns_per_iteration * KBlocking::max_kc];
        for (Index block_index = 0; block_index < matrix.k_blocking().block_count(); ++block_index)
        {
            const RhsBlock    block{batch, matrix.k_blocking().get_block(block_index), chunk.first,
                                    chunk.size()};
            const Index       kc = block.k_block.size();
            const PanelWriter writer(sizeof(KGroup), dst.as<KGroup>() + matrix.get_packed_offset(block), kc,
                                     chunk.size());
            for (Index column = 0; column < chunk.size(); column += columns_per_iteration)
            {
                const Index count = std::min(columns_per_iteration, chunk.size() - column);
                source.write({begin + column, begin + column + count}, block.k_block, rows);
                writer.write(0, kc, column, count, rows, 1, kc);
                if (has_column_sums())
                {
                    add_row_sums(_k_packing, rows, count, kc, chunk_sums + column);
                }
            }
        }
    };
    ParallelFor::for_cost(_groups.shape.slice(0, _groups.rank() - 2).product() * chunks.count,
                          static_cast<double>(_panel_bytes) / sizeof(float), get_thread_count(scheduler))
        .run({{}, scheduler}, pack_chunk);
}
} // namespace arm_compute::cpu
