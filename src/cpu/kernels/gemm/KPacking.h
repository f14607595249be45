// Packs several consecutive K values into each 32-bit K group, for the GEMM and sliding-window kernels.
#pragma once

#include "src/cpu/GemmType.h"
#include "src/cpu/kernels/layout/Copy.h"

namespace arm_compute::cpu
{
/// How one GEMM operand is stored in K groups.
struct KPacking
{
    /// For a U8 or S8 operand of a GEMM of get_int8_gemm_type().
    static KPacking for_int8(DataType data_type, bool is_rhs);

    Index source_size() const
    {
        return type == GemmType::Bf16 ? (is_source_fp16 ? sizeof(half) : sizeof(float)) : 1;
    }
    Index value_size() const { return Index{sizeof(KGroup)} / get_kr(type); }

    GemmType type = GemmType::Bf16;
    /// Whether the packed integers are signed, and the offset that was added to the operand's values.
    bool         is_signed = false;
    std::int32_t shift     = 0;
    /// For Bf16: whether the source is F16 rather than F32.
    bool is_source_fp16 = false;
};

/// Packs a block with any strides into contiguous rows that are `dst_stride` K groups apart.
void pack_k_groups(const KPacking &k_packing, Index rows, Index columns, const std::byte *src,
                   BlockStrides src_strides, std::byte *dst, Index dst_stride);

/// Adds the sum of each row's packed integers to `row_sums`. The rows are dense, of `length` K groups.
void add_row_sums(const KPacking &k_packing, const KGroup *groups, Index rows, Index length,
                  std::int32_t *row_sums);

/// Interleaves two 8-bit rows as int16 pairs, subtracting `zero_point`. A null row contributes 0.
void interleave_rows_int16(DataType type, std::int32_t zero_point, const std::uint8_t *first,
                           const std::uint8_t *second, KGroup *dst, Index count);
} // namespace arm_compute::cpu
