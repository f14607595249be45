#include "src/cpu/operators/gemm/MatrixPackers.h"

#include "src/cpu/kernels/fp16/Fp16Convert.h"
#include "src/cpu/kernels/layout/Copy.h"
#include "src/runtime/scheduler/ThreadCount.h"

#include <vector>

namespace arm_compute::cpu
{
namespace
{
/// A multiple of every NR, and small enough that a layer gives each thread several tasks.
constexpr Index columns_per_packing_task = 256;
/// With AVX2 these take 18 KiB.
constexpr Index max_transposed_rows = 288;
} // namespace

StridedRows MatrixLhsPacker::locate(Index first_row, Index count, const KBlock &block,
                                    PerRow<const float *> *rows, float *scratch) const
{
    if (!_matrix.needs_gathering())
    {
        _matrix.rows.locate(static_cast<const float *>(_data) + block.begin, first_row, count, rows->data());
        return {_matrix.rows.get_run_length(first_row), _matrix.rows.stride()};
    }
    // Contiguous F16 is converted directly. Strided F16 is gathered first.
    alignas(half) std::byte fp16_rows[gemm_mr * KBlocking::max_kc * sizeof(half)];
    const Index             size = _matrix.is_fp16 ? sizeof(half) : sizeof(float);
    std::byte *const        dst  = _matrix.is_fp16 ? fp16_rows : reinterpret_cast<std::byte *>(scratch);
    const bool              converts_directly = _matrix.is_fp16 && _matrix.k_axes.is_contiguous();
    const auto              gather_rows       = [&](Index row, Index row_offset, Index row_count)
    {
        const auto gather_run = [&](Index position, Index k_offset, Index length)
        {
            copy_block(size, row_count, length,
                       static_cast<const std::byte *>(_data) + (row_offset + k_offset) * size,
                       {_matrix.rows.stride(), _matrix.k_axes.stride()},
                       dst + (row * block.size() + position) * size, {block.size(), 1});
        };
        _matrix.k_axes.for_each_run(block.begin, block.size(), gather_run);
    };
    if (!converts_directly)
    {
        _matrix.rows.for_each_run(first_row, count, gather_rows);
    }
    for (Index row = 0; row < count; ++row)
    {
        (*rows)[row] = scratch + row * block.size();
        if (_matrix.is_fp16)
        {
            const half *const src = converts_directly
                                        ? static_cast<const half *>(_data) +
                                              _matrix.rows.get_offset(first_row + row) + block.begin
                                        : reinterpret_cast<const half *>(fp16_rows) + row * block.size();
            convert_fp16_to_fp32(src, scratch + row * block.size(), block.size());
        }
    }
    return {};
}

RhsMatrix::RhsMatrix(const TensorDesc &operand, int batch_axis_count, int column_axis_count,
                     const KBlocking &k_blocking, bool is_packed)
    : _batch_axes(operand, 0, batch_axis_count),
      _k_axes(operand, batch_axis_count, operand.rank() - column_axis_count),
      _columns(operand, operand.rank() - column_axis_count, operand.rank()), _k_blocking(k_blocking),
      _padded_columns(round_up(_columns.count(), get_gemm_config().lanes)),
      _element_size(operand.element_size()), _is_packed(is_packed)
{
    if (is_packed)
    {
        TensorDesc batches = operand;
        Index      stride  = get_packed_batch_size();
        for (int axis = batch_axis_count - 1; axis >= 0; --axis)
        {
            if (batches.strides[axis] != 0)
            {
                batches.strides[axis] = std::exchange(stride, stride * batches.shape[axis]);
            }
        }
        _batch_axes = FlatAxes(batches, 0, batch_axis_count);
    }
}

void RhsMatrix::pack(View src, View dst) const
{
    const Partition columns(_columns.count(), columns_per_packing_task, get_gemm_config().nr);
    const auto      pack_columns = [&](Index task, View)
    {
        const Index      batch     = task / columns.count;
        const Index      chunk     = task % columns.count;
        std::byte *const batch_dst = dst.as<std::byte>() + batch * get_packed_batch_size() * _element_size;
        if (_k_axes.is_transposed() && _columns.has_constant_stride() &&
            _k_axes.stride() <= max_transposed_rows)
        {
            return pack_by_taps(src.as<std::byte>() + _batch_axes.get_offset(batch) * _element_size,
                                columns.range(chunk), batch_dst);
        }
        for (Index index = 0; index < _k_blocking.block_count(); ++index)
        {
            const RhsBlock block{batch, _k_blocking.get_block(index), columns.begin(chunk),
                                 columns.length(chunk)};
            pack_block(src.as<std::byte>(), block, batch_dst + get_offset_in_batch(block) * _element_size);
        }
    };

    ParallelFor::for_cost(_batch_axes.count() * columns.count,
                          static_cast<double>(packed_bytes()) / sizeof(float), get_thread_count())
        .run({}, pack_columns);
}

/// Convolution weights are stored as [channel, tap] but packed as [tap, channel]. They are transposed one
/// chunk at a time in source order, and the rows are then scattered to the panels.
void RhsMatrix::pack_by_taps(const std::byte *src, Range columns, std::byte *dst) const
{
    const GemmConfig       config = get_gemm_config();
    const Index            taps   = _k_axes.stride();
    const Partition        channels(_k_axes.count() / taps, max_transposed_rows / taps);
    std::vector<std::byte> rows(max_transposed_rows * config.nr * _element_size);
    for (Index column = columns.first; column < columns.last; column += config.nr)
    {
        const Index count = std::min(config.nr, columns.last - column);
        const Index width = round_up(count, config.lanes);
        std::fill_n(rows.begin(), count < width ? rows.size() : 0, std::byte{});
        for (Index chunk = 0; chunk < channels.count; ++chunk)
        {
            const Range range = channels.range(chunk);
            copy_block(_element_size, range.size() * taps, count,
                       src + (range.first * taps + column * _columns.stride()) * _element_size,
                       {1, _columns.stride()}, rows.data(), {width, 1});
            for (Index tap = 0; tap < taps; ++tap)
            {
                for (Index channel = range.first; channel < range.last;)
                {
                    const Index begin = tap * channels.extent + channel;
                    const auto [offset, length] =
                        find_packed_rows({begin, begin + range.last - channel}, {column, column + count});
                    copy_block(_element_size, length, width,
                               rows.data() + ((channel - range.first) * taps + tap) * width * _element_size,
                               {taps * width, 1}, dst + offset * _element_size, {width, 1});
                    channel += length;
                }
            }
        }
    }
}

std::pair<Index, Index> RhsMatrix::find_packed_rows(Range k_range, Range columns) const
{
    const KBlock block = _k_blocking.find_block(k_range.first);
    const Index  width = round_up(columns.size(), get_gemm_config().lanes);
    return {get_offset_in_batch({0, block, columns.first, columns.size()}) +
                (k_range.first - block.begin) * width,
            std::min(k_range.last, block.begin + block.size()) - k_range.first};
}

void RhsMatrix::pack_block(const std::byte *src, const RhsBlock &block, std::byte *dst) const
{
    const PanelWriter writer(_element_size, dst, block.k_block.size(), block.columns);
    src += _batch_axes.get_offset(block.batch) * _element_size;
    const auto pack_rows = [&](Index row, Index row_offset, Index rows)
    {
        const auto pack_run = [&](Index column, Index column_offset, Index columns)
        {
            writer.write(row, rows, column, columns, src + (row_offset + column_offset) * _element_size,
                         _k_axes.stride(), _columns.stride());
        };
        _columns.for_each_run(block.first_column, block.columns, pack_run);
    };
    _k_axes.for_each_run(block.k_block.begin, block.k_block.size(), pack_rows);
}

const void *MatrixRhsPacker::get_panels(const RhsBlock &block, void *scratch) const
{
    if (_matrix.is_packed())
    {
        return at(_matrix.get_packed_offset(block));
    }
    _matrix.pack_block(_data, block, static_cast<std::byte *>(scratch));
    return scratch;
}

MatrixRhsPacker::Rows MatrixRhsPacker::get_rows(Range k_range, Range columns, void *scratch) const
{
    if (!_matrix.is_packed())
    {
        return {get_panels({0, {k_range.first, 1, k_range.size()}, columns.first, columns.size()}, scratch),
                k_range.size()};
    }
    const auto [offset, count] = _matrix.find_packed_rows(k_range, columns);
    return {at(offset), count};
}

std::span<const std::byte> MatrixRhsPacker::get_prefetch_range(const RhsBlock &block,
                                                               const RhsBlock &next) const
{
    if (_matrix.is_packed())
    {
        return {at(_matrix.get_packed_offset(next)),
                static_cast<std::size_t>(next.k_block.size() * next.columns * _matrix._element_size)};
    }

    // For weights with a dense row per column, each K block prefetches its fraction of the next columns.
    const Index kc           = _matrix._k_blocking.size();
    const Index first_column = block.first_column + block.columns;
    const Index columns      = std::min(block.columns, _matrix._columns.count() - first_column);
    if (!_matrix._k_axes.is_contiguous() || !_matrix._columns.has_constant_stride() ||
        _matrix._columns.stride() != kc)
    {
        return {};
    }
    return {
        at(_matrix._batch_axes.get_offset(block.batch) + first_column * kc + block.k_block.begin * columns),
        static_cast<std::size_t>(block.k_block.size() * columns * _matrix._element_size)};
}

PanelWriter::PanelWriter(Index element_size, void *panels, Index kc, Index columns)
    : _element_size(element_size), _panels(static_cast<std::byte *>(panels)), _kc(kc), _columns(columns),
      _config(get_gemm_config()), _padded_columns(round_up(columns, _config.lanes))
{
    if (columns != _padded_columns)
    {
        const Index last_panel = columns / _config.nr * _config.nr;
        std::fill_n(_panels + last_panel * kc * element_size, get_panel_width(last_panel) * kc * element_size,
                    std::byte{});
    }
}

void PanelWriter::write(Index first_row, Index rows, Index first_column, Index columns, const void *src,
                        Index row_stride, Index column_stride) const
{
    if (_element_size == sizeof(float) && column_stride == 1 && first_column % _config.nr == 0 &&
        (columns % _config.nr == 0 || first_column + columns == _columns))
    {
        return pack_rows(static_cast<const float *>(src), row_stride, rows, columns,
                         reinterpret_cast<float *>(_panels) + first_column * _kc, first_row, _kc);
    }
    Index panel_start = first_column / _config.nr * _config.nr;
    for (Index column = first_column; column < first_column + columns; column = (panel_start += _config.nr))
    {
        const Index width = get_panel_width(panel_start);
        copy_block(_element_size, rows, std::min(panel_start + width, first_column + columns) - column,
                   static_cast<const std::byte *>(src) +
                       (column - first_column) * column_stride * _element_size,
                   {row_stride, column_stride},
                   _panels + (panel_start * _kc + first_row * width + (column - panel_start)) * _element_size,
                   {width, 1});
    }
}
} // namespace arm_compute::cpu
