// GEMM operands that pack several K values into each 32-bit K group. K then counts groups, and the last group
// of a row is zero-padded.
#pragma once

#include "src/cpu/kernels/gemm/KPacking.h"
#include "src/cpu/operators/gemm/MatrixPackers.h"

namespace arm_compute::cpu
{
/// Whether a float GEMM with packed weights uses bfloat16. With a smaller K, converting the LHS costs more
/// than it saves.
inline bool should_use_bf16(bool is_allowed, Index k_size)
{
    constexpr Index min_k = 32;
    return is_allowed && k_size >= min_k && get_fast_math_gemm_type() == GemmType::Bf16;
}

/// An LHS whose rows are packed on demand.
class KGroupLhsPacker : public LhsPacker
{
public:
    KGroupLhsPacker(const KPacking &k_packing, Index length) : _k_packing(k_packing), _length(length) {}

    const KPacking &k_packing() const { return _k_packing; }
    /// The number of values per row.
    Index length() const { return _length; }

    /// Writes dense rows.
    void write(Range rows, const KBlock &block, KGroup *dst) const;

    StridedRows locate(Index first_row, Index count, const KBlock &block, PerRow<const float *> *rows,
                       float *scratch) const final;

private:
    /// Packs the range `values` of each row, into rows that are `dst_stride` K groups apart.
    virtual void pack_values(Range rows, Range values, std::byte *dst, Index dst_stride) const = 0;

    KPacking _k_packing;
    Index    _length;
};

class KGroupMatrixPacker final : public KGroupLhsPacker
{
public:
    KGroupMatrixPacker(const LhsMatrix &matrix, const KPacking &k_packing, const void *data)
        : KGroupLhsPacker(k_packing, matrix.k_axes.count()), _matrix(matrix),
          _data(static_cast<const std::byte *>(data))
    {
    }

private:
    void pack_values(Range rows, Range values, std::byte *dst, Index dst_stride) const override;

    const LhsMatrix &_matrix;
    const std::byte *_data;
};

/// An RHS, which is always packed. Integer panels are followed by the sum of each column.
class KGroupWeights
{
public:
    KGroupWeights() = default;
    /// `columns` is [batch..., N, K...].
    KGroupWeights(const TensorDesc &columns, int batch_axis_count, const KPacking &k_packing);

    /// `rhs` is [batch..., K, N].
    static KGroupWeights from_matrices(const TensorDesc &rhs, const KPacking &k_packing);
    /// A convolution's weights, with K in the order of Im2colLhsPacker.
    static KGroupWeights from_filters(const TensorDesc &weights, Index groups, const KPacking &k_packing);

    /// Broadcasts the batch axes to those of `batch_shape`, [batch..., K, N].
    KGroupWeights &broadcast_batch(const Dims &batch_shape);

    const RhsMatrix &matrix() const { return _matrix; }
    const KPacking  &k_packing() const { return _k_packing; }
    Index            columns() const { return _groups.shape[-1]; }

    /// `groups` as for get_packing_id().
    PackedFormat get_packed_format(const TensorDesc &constant, Index groups) const;
    std::size_t  packed_bytes() const
    {
        return _panel_bytes + (has_column_sums() ? _source.rows.count() * sizeof(std::int32_t) : 0);
    }
    void pack(const void *src, View dst, IScheduler *scheduler = nullptr) const;

    const std::int32_t *column_sums(View packed, Index batch) const
    {
        return (packed + _panel_bytes).as<std::int32_t>() + _column_sum_offsets.get_offset(batch);
    }

private:
    bool      has_column_sums() const { return _k_packing.type != GemmType::Bf16; }
    RhsMatrix make_matrix(const TensorDesc &groups) const
    {
        return {groups, groups.rank() - 2, 1, KBlocking(groups.shape[-2]), true};
    }

    LhsMatrix   _source;
    KPacking    _k_packing;
    TensorDesc  _groups; // [batch..., K groups, N]
    RhsMatrix   _matrix;
    FlatAxes    _column_sum_offsets;
    std::size_t _panel_bytes = 0;
};
} // namespace arm_compute::cpu
