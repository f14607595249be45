#include "src/cpu/kernels/gemm/KPacking.h"

#include "src/cpu/kernels/common/Int8Io-inl.h"
#include "src/cpu/kernels/fp16/Fp16Convert.h"

HWY_BEFORE_NAMESPACE();
namespace arm_compute::cpu::HWY_NAMESPACE
{
namespace
{
/// Calls `convert(d, src, dst)` with the widest vectors that fit in a row. The last vector overlaps the
/// previous one.
template <typename Src, typename Dst, typename D, typename Convert>
HWY_INLINE void convert_rows(D d, Index rows, Index columns, const Src *src, Index src_stride, Dst *dst,
                             Index dst_stride, const Convert &convert)
{
    constexpr Index width = hn::MaxLanes(D());
    if constexpr (width > 1)
    {
        if (columns < width)
        {
            return convert_rows(hn::Half<D>(), rows, columns, src, src_stride, dst, dst_stride, convert);
        }
    }
    for (Index row = 0; row < rows; ++row, src += src_stride, dst += dst_stride)
    {
        for (Index column = 0; column + width < columns; column += width)
        {
            convert(d, src + column, dst + column);
        }
        convert(d, src + columns - width, dst + columns - width);
    }
}

/// Rounds to nearest, with ties to even. NaN propagates.
template <typename D>
HWY_INLINE void store_bf16(D d, const float *src, std::uint16_t *dst)
{
    const hn::RebindToUnsigned<D>      uint32_tag;
    const hn::Rebind<std::uint16_t, D> uint16_tag;
    const auto                         x    = load_misaligned(d, src);
    const auto                         bits = hn::BitCast(uint32_tag, x);
    const auto rounded_bits = hn::Add(hn::Add(bits, hn::Set(uint32_tag, 0x7FFF)),
                                      hn::And(hn::ShiftRight<16>(bits), hn::Set(uint32_tag, 1)));
    const auto kept         = hn::IfThenElse(hn::RebindMask(uint32_tag, hn::Eq(x, x)), rounded_bits,
                                             hn::Set(uint32_tag, 0x7FC00000));
    hn::StoreU(hn::TruncateTo(uint16_tag, hn::ShiftRight<16>(kept)), uint16_tag, dst);
}

/// The row size of the tile that stages strided and F16 sources.
constexpr Index tile_row_bytes = 256;

void pack_k_rows(const KPacking &k_packing, Index rows, Index columns, const std::byte *source, Index stride,
                 std::byte *dst, Index dst_stride)
{
    const auto *const src = reinterpret_cast<const std::uint8_t *>(source);
    if (k_packing.is_source_fp16)
    {
        for (Index row = 0; row < rows; ++row)
        {
            float converted[tile_row_bytes / sizeof(half)];
            cpu::convert_fp16_to_fp32(reinterpret_cast<const half *>(source) + row * stride, converted,
                                      columns);
            pack_k_rows({}, 1, columns, reinterpret_cast<const std::byte *>(converted), 0,
                        dst + row * dst_stride * Index{sizeof(KGroup)}, 0);
        }
        return;
    }
    if (k_packing.type == GemmType::Bf16)
    {
        return convert_rows(tag, rows, columns, reinterpret_cast<const float *>(src), stride,
                            reinterpret_cast<std::uint16_t *>(dst), 2 * dst_stride,
                            [](auto d, const float *floats, std::uint16_t *packed) HWY_ATTR
                            { store_bf16(d, floats, packed); });
    }
    if (k_packing.type == GemmType::Int16)
    {
        // Bytes are zero-extended, and then shifted into the signed range if `is_signed`.
        const auto signed_offset = static_cast<std::int16_t>(k_packing.is_signed ? 0x80 : 0);
        const auto flip          = static_cast<std::int16_t>((k_packing.shift + signed_offset) & 0x80);
        const auto extend = [=]<typename D>(D d, const std::uint8_t *bytes, std::int16_t *packed) HWY_ATTR
        {
            const auto values = hn::PromoteTo(d, hn::LoadU(hn::Rebind<std::uint8_t, D>(), bytes));
            hn::StoreU(hn::Sub(hn::Xor(values, hn::Set(d, flip)), hn::Set(d, signed_offset)), d, packed);
        };
        return convert_rows(hn::ScalableTag<std::int16_t>(), rows, columns, src, stride,
                            reinterpret_cast<std::int16_t *>(dst), 2 * dst_stride, extend);
    }
    const auto copy = [flip = static_cast<std::uint8_t>(k_packing.shift)](auto d, const std::uint8_t *bytes,
                                                                          std::uint8_t *packed) HWY_ATTR
    { hn::StoreU(hn::Xor(hn::LoadU(d, bytes), hn::Set(d, flip)), d, packed); };
    convert_rows(hn::ScalableTag<std::uint8_t>(), rows, columns, src, stride,
                 reinterpret_cast<std::uint8_t *>(dst), 4 * dst_stride, copy);
}

/// The sum of the `Bits`-wide fields of each lane.
template <int Bits, bool IsSigned, int First = 0>
HWY_INLINE IntVector sum_fields(IntVector groups)
{
    const IntVector extended = hn::ShiftRight<32 - Bits>(hn::ShiftLeft<32 - Bits - First>(groups));
    const IntVector field    = IsSigned ? extended : hn::And(extended, hn::Set(integer_tag, (1 << Bits) - 1));
    if constexpr (First + Bits < 32)
    {
        return hn::Add(field, sum_fields<Bits, IsSigned, First + Bits>(groups));
    }
    return field;
}

template <int Bits, bool IsSigned>
void add_typed_row_sums(const KGroup *groups, Index rows, Index length, std::int32_t *row_sums)
{
    for (Index row = 0; row < rows; ++row, groups += length)
    {
        IntVector row_sum =
            hn::IfThenElseZero(hn::FirstN(integer_tag, 1), hn::Set(integer_tag, row_sums[row]));
        for_each_vector(
            length, [&](Index index, auto access) HWY_ATTR
            { row_sum = hn::Add(row_sum, sum_fields<Bits, IsSigned>(access.load(groups + index))); });
        row_sums[row] = sum_lanes(row_sum);
    }
}
} // namespace

void pack_k_groups(const KPacking &k_packing, Index rows, Index columns, const std::byte *src,
                   BlockStrides src_strides, std::byte *dst, Index dst_stride)
{
    if (!k_packing.is_source_fp16 && (src_strides.column == 1 || columns == 1))
    {
        return pack_k_rows(k_packing, rows, columns, src, src_strides.row, dst, dst_stride);
    }
    constexpr Index          max_tile_rows = 64;
    alignas(float) std::byte tile[max_tile_rows * tile_row_bytes];
    const Index              size  = k_packing.source_size();
    const Index              width = tile_row_bytes / size;
    for (Index row = 0; row < rows; row += max_tile_rows)
    {
        for (Index column = 0; column < columns; column += width)
        {
            const Index chunk_rows    = std::min(max_tile_rows, rows - row);
            const Index chunk_columns = std::min(width, columns - column);
            cpu::copy_block(size, chunk_rows, chunk_columns,
                            src + (row * src_strides.row + column * src_strides.column) * size, src_strides,
                            tile, {width, 1});
            pack_k_rows(k_packing, chunk_rows, chunk_columns, tile, width,
                        dst + row * dst_stride * Index{sizeof(KGroup)} + column * k_packing.value_size(),
                        dst_stride);
        }
    }
}

void add_row_sums(const KPacking &k_packing, const KGroup *groups, Index rows, Index length,
                  std::int32_t *row_sums)
{
    const auto add = k_packing.type == GemmType::Int16 ? add_typed_row_sums<16, true>
                     : k_packing.is_signed             ? add_typed_row_sums<8, true>
                                                       : add_typed_row_sums<8, false>;
    add(groups, rows, length, row_sums);
}

void interleave_rows_int16(DataType type, std::int32_t zero_point, const std::uint8_t *first,
                           const std::uint8_t *second, KGroup *dst, Index count)
{
    if (first == nullptr && second == nullptr)
    {
        std::fill_n(dst, count, 0);
        return;
    }
    // Both int16 values are computed at once. Each is biased by 2^15, so that no borrow crosses between them.
    const auto broadcast_int16 = [](std::int32_t value) HWY_ATTR
    { return hn::Set(integer_tag, static_cast<std::int32_t>(value * 0x10001U)); };
    const IntVector flip = broadcast_int16(get_unsigned_offset(type));
    const IntVector bias = broadcast_int16(0x8000 - zero_point - get_unsigned_offset(type));
    const IntVector kept = hn::Set(integer_tag, first == nullptr ? ~0xFFFF : second == nullptr ? 0xFFFF : ~0);
    const auto      pair = [=, low = first != nullptr ? first : second,
                            high = second != nullptr ? second : first](Index index, auto access) HWY_ATTR
    {
        const IntVector both =
            hn::Or(load_uint8(low + index, access), hn::ShiftLeft<16>(load_uint8(high + index, access)));
        access.store(hn::And(hn::Xor(hn::Add(hn::Xor(both, flip), bias), broadcast_int16(0x8000)), kept),
                     dst + index);
    };
    for_each_vector(count, pair);
}
} // namespace arm_compute::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

TIDEPOOL_EXPORT_KERNEL(void, pack_k_groups,
                       (const KPacking &k_packing, Index rows, Index columns, const std::byte *src,
                        BlockStrides src_strides, std::byte *dst, Index dst_stride),
                       (k_packing, rows, columns, src, src_strides, dst, dst_stride));
TIDEPOOL_EXPORT_KERNEL(void, add_row_sums,
                       (const KPacking &k_packing, const KGroup *groups, Index rows, Index length,
                        std::int32_t *row_sums),
                       (k_packing, groups, rows, length, row_sums));
TIDEPOOL_EXPORT_KERNEL(void, interleave_rows_int16,
                       (DataType type, std::int32_t zero_point, const std::uint8_t *first,
                        const std::uint8_t *second, KGroup *dst, Index count),
                       (type, zero_point, first, second, dst, count));

#if HWY_ONCE
namespace arm_compute::cpu
{

KPacking KPacking::for_int8(DataType data_type, bool is_rhs)
{
    const GemmType type      = get_int8_gemm_type();
    const bool     is_signed = is_rhs || (HWY_ARCH_ARM && type != GemmType::Int16);
    return {type, is_signed, get_unsigned_offset(data_type) - (is_signed ? 0x80 : 0)};
}
} // namespace arm_compute::cpu
#endif
