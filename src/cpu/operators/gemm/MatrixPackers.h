// GEMM packers for strided matrices and for packed weights.
#pragma once

#include "src/cpu/operators/gemm/GemmDriver.h"

namespace arm_compute::cpu
{
/// An LHS. Its leading axes are the rows of the whole batch, and its trailing axes are K.
struct LhsMatrix
{
    LhsMatrix() = default;
    LhsMatrix(const FlatAxes &row_axes, const FlatAxes &k) : rows(row_axes), k_axes(k) {}
    LhsMatrix(const TensorDesc &operand, int k_axis_count)
        : rows(operand, 0, operand.rank() - k_axis_count),
          k_axes(operand, operand.rank() - k_axis_count, operand.rank()),
          is_fp16(operand.type == DataType::F16)
    {
    }

    bool needs_gathering() const { return is_fp16 || !k_axes.is_contiguous(); }

    FlatAxes rows;
    FlatAxes k_axes;
    bool     is_fp16 = false;
};

/// For an F32 or F16 matrix whose K is one segment.
class MatrixLhsPacker final : public LhsPacker
{
public:
    MatrixLhsPacker(const LhsMatrix &matrix, const void *data) : _matrix(matrix), _data(data) {}

    StridedRows locate(Index first_row, Index count, const KBlock &block, PerRow<const float *> *rows,
                       float *scratch) const override;

private:
    const LhsMatrix &_matrix;
    const void      *_data;
};

/// An RHS, [batch..., K..., N...], either strided or packed. Packing keeps the element type.
///
/// A packed batch entry is a sequence of K blocks, each holding the panels of all columns. Every RhsBlock is
/// therefore contiguous.
class RhsMatrix
{
public:
    RhsMatrix() = default;

    /// A batch axis may be broadcast, with a stride of 0.
    RhsMatrix(const TensorDesc &operand, int batch_axis_count, int column_axis_count,
              const KBlocking &k_blocking, bool is_packed);

    bool             is_packed() const { return _is_packed; }
    const KBlocking &k_blocking() const { return _k_blocking; }
    std::size_t packed_bytes() const { return _batch_axes.count() * get_packed_batch_size() * _element_size; }
    Index       element_size() const { return _element_size; }
    GemmType    get_float_gemm_type() const
    {
        return _element_size == sizeof(half) ? GemmType::F32xF16 : GemmType::F32;
    }

    /// The offset of `block` in the packed format, in elements.
    Index get_packed_offset(const RhsBlock &block) const
    {
        return _batch_axes.get_offset(block.batch) + get_offset_in_batch(block);
    }

    /// Packs all of a strided matrix.
    void pack(View src, View dst) const;

private:
    friend class MatrixRhsPacker;

    /// Elements between K blocks. Without the gap, the blocks that Winograd reads together would map to the
    /// same cache sets.
    static constexpr Index block_gap = 1024 + 3 * floats_per_cache_line;

    Index get_packed_batch_size() const
    {
        return _k_blocking.size() * _padded_columns +
               std::max<Index>(_k_blocking.block_count() - 1, 0) * block_gap;
    }
    Index get_offset_in_batch(const RhsBlock &block) const
    {
        return block.k_block.begin * _padded_columns + block.k_block.index * block_gap +
               block.first_column * block.k_block.size();
    }
    void pack_block(const std::byte *src, const RhsBlock &block, std::byte *dst) const;
    void pack_by_taps(const std::byte *src, Range columns, std::byte *dst) const;
    /// Within one panel of a packed batch entry: the offset of row `k_range.first`, and the number of
    /// contiguous rows.
    std::pair<Index, Index> find_packed_rows(Range k_range, Range columns) const;

    FlatAxes  _batch_axes;
    FlatAxes  _k_axes;
    FlatAxes  _columns;
    KBlocking _k_blocking;
    Index     _padded_columns = 0;
    Index     _element_size   = sizeof(float);
    bool      _is_packed      = false;
};

/// The TensorDesc::packing of an RHS, whose panels depend on its shape, `groups` and `k_blocking`.
inline Index get_packing_id(Index groups, const KBlocking &k_blocking)
{
    return groups * (max_extent + 1) + k_blocking.segment_count();
}

class MatrixRhsPacker final : public RhsPacker
{
public:
    MatrixRhsPacker(const RhsMatrix &matrix, View data) : _matrix(matrix), _data(data.as<std::byte>()) {}

    const RhsMatrix &matrix() const { return _matrix; }

    const void                *get_panels(const RhsBlock &block, void *scratch) const override;
    std::span<const std::byte> get_prefetch_range(const RhsBlock &block, const RhsBlock &next) const override;

    struct Rows
    {
        const void *data;
        Index       count;
    };

    /// The longest contiguous prefix of `k_range` in one panel of the first batch entry. It may be packed
    /// into `scratch`.
    Rows get_rows(Range k_range, Range columns, void *scratch) const;

private:
    const std::byte *at(Index offset) const { return _data + offset * _matrix._element_size; }

    const RhsMatrix &_matrix;
    const std::byte *_data;
};

/// Copies rectangles of an RHS into a block of panels with `kc` rows and `columns` columns. A rectangle
/// starts at (`first_row`, `first_column`) of the block.
struct PanelWriter
{
    /// Also zeroes the padding of the last panel.
    PanelWriter(Index element_size, void *panels, Index kc, Index columns);

    void write(Index first_row, Index rows, Index first_column, Index columns, const void *src,
               Index row_stride, Index column_stride) const;

private:
    Index get_panel_width(Index panel_start) const
    {
        return std::min(_config.nr, _padded_columns - panel_start);
    }

    Index      _element_size;
    std::byte *_panels;
    Index      _kc;
    Index      _columns;
    GemmConfig _config;
    Index      _padded_columns;
};
} // namespace arm_compute::cpu
