// Loads and stores between U8 or S8 rows and vectors of 32-bit lanes. Included once per instruction set.
#if defined(TIDEPOOL_INT8_IO_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TIDEPOOL_INT8_IO_INL_H
#undef TIDEPOOL_INT8_IO_INL_H
#else
#define TIDEPOOL_INT8_IO_INL_H
#endif

#include "src/cpu/kernels/common/Simd-inl.h"
#include "src/cpu/kernels/quantized/QuantizedElementwise.h"

#include <cstring>

HWY_BEFORE_NAMESPACE();
namespace arm_compute::cpu::HWY_NAMESPACE
{
using ByteTag = hn::Rebind<std::uint8_t, Tag>;

HWY_INLINE IntVector load_uint8(const std::uint8_t *src, FullVector /*access*/)
{
    return hn::PromoteTo(integer_tag, hn::LoadU(ByteTag(), src));
}

HWY_INLINE IntVector load_uint8(const std::uint8_t *src, TailVector access)
{
    std::uint8_t bytes[lanes] = {};
    std::memcpy(bytes, src, static_cast<std::size_t>(access.count) % lanes);
    return load_uint8(bytes, FullVector{});
}

/// Loads 8-bit values and subtracts a zero point.
class Int8Reader
{
public:
    HWY_INLINE Int8Reader(DataType type, std::int32_t zero_point)
        : _sign_flip(hn::Set(integer_tag, get_unsigned_offset(type))),
          _zero_point(hn::Set(integer_tag, zero_point + get_unsigned_offset(type)))
    {
    }

    template <typename Access>
    HWY_INLINE IntVector read(const std::uint8_t *src, Access access) const
    {
        return hn::Sub(hn::Xor(load_uint8(src, access), _sign_flip), _zero_point);
    }
    HWY_INLINE IntVector repeat(std::uint8_t byte) const
    {
        return hn::Sub(hn::Xor(hn::Set(integer_tag, byte), _sign_flip), _zero_point);
    }

private:
    IntVector _sign_flip;
    IntVector _zero_point;
};

/// Adding this to a float of magnitude at most 2^22 rounds it to an integer in the low mantissa bits.
constexpr float integer_rounding_bias = 0x1.8p23f;

HWY_INLINE Vector zero_if_nan(Vector x)
{
    return hn::IfThenElseZero(hn::Eq(x, x), x);
}

/// Saturates at +-2^22.
HWY_INLINE IntVector round_to_int(Vector x)
{
    const Vector clamped_x =
        clamp_vector(zero_if_nan(x), splat(-ops::max_rounded_value), splat(ops::max_rounded_value));
    return hn::Sub(as_integers(hn::Add(clamped_x, splat(integer_rounding_bias))),
                   as_integers(splat(integer_rounding_bias)));
}

HWY_INLINE void store_low_bytes(IntVector value, std::uint8_t *dst, FullVector /*access*/)
{
    hn::StoreU(hn::TruncateTo(ByteTag(), hn::BitCast(hn::RebindToUnsigned<Tag>(), value)), ByteTag(), dst);
}

HWY_INLINE void store_low_bytes(IntVector value, std::uint8_t *dst, TailVector access)
{
    std::uint8_t bytes[lanes];
    store_low_bytes(value, bytes, FullVector{});
    std::memcpy(dst, bytes, static_cast<std::size_t>(access.count) % lanes);
}

/// Rounds floats, which must not be NaN, to 8 bits as `rounding` specifies, and stores them.
class Int8Writer
{
public:
    /// This many float vectors convert to one byte vector.
    static constexpr int group = 4;

    HWY_INLINE explicit Int8Writer(const ops::Rounding &rounding)
        : _lowest(splat(static_cast<float>(rounding.bounds.within(rounding.type).min - rounding.zero_point))),
          _highest(
              splat(static_cast<float>(rounding.bounds.within(rounding.type).max - rounding.zero_point))),
          _zero_point(hn::Set(integer_tag, static_cast<std::int32_t>(
                                               static_cast<std::uint8_t>(rounding.zero_point) * 0x01010101U)))
    {
    }

    template <typename Access>
    HWY_INLINE void write(Vector x, std::uint8_t *dst, Access access) const
    {
        store_low_bytes(hn::Add(round(x), _zero_point), dst, access);
    }

    /// `get_value(n)` returns vector n of the group.
    template <typename Value>
    HWY_INLINE void write_group(const Value &get_value, std::uint8_t *dst) const
    {
#if HWY_TARGET == HWY_SCALAR
        for (int n = 0; n < group; ++n)
        {
            write(get_value(n), dst + n, FullVector{});
        }
#else
        // In each 128-bit block, the low bytes of vector n go to lane n. A lane permutation then restores the
        // order.
        const hn::Repartition<std::uint8_t, Tag> bytes;
        const IntVector                          lane_indices     = hn::Iota(integer_tag, 0);
        const auto                               gather_low_bytes = [&](int n) HWY_ATTR
        {
            const auto is_target_lane =
                hn::Eq(hn::And(lane_indices, hn::Set(integer_tag, 3)), hn::Set(integer_tag, n));
            const IntVector sources =
                hn::IfThenElse(is_target_lane, hn::Set(integer_tag, 0x0C080400),
                               hn::Set(integer_tag, static_cast<std::int32_t>(0x80808080)));
            return hn::BitCast(integer_tag, hn::TableLookupBytesOr0(hn::BitCast(bytes, round(get_value(n))),
                                                                    hn::BitCast(bytes, sources)));
        };
        const IntVector mixed = hn::Or(hn::Or(gather_low_bytes(0), gather_low_bytes(1)),
                                       hn::Or(gather_low_bytes(2), gather_low_bytes(3)));
        const IntVector ordered =
            lanes > 4 ? hn::TableLookupLanes(mixed, hn::SetTableIndices(integer_tag, lane_order.data()))
                      : mixed;
        hn::StoreU(hn::Add(hn::BitCast(bytes, ordered), hn::BitCast(bytes, _zero_point)), bytes, dst);
#endif
    }

    /// `get_value(index, access)` returns a vector of the row.
    template <typename Value>
    HWY_INLINE void write_row(const Value &get_value, std::uint8_t *dst, Index count) const
    {
        Index index = 0;
        for (; index + group * lanes <= count; index += group * lanes)
        {
            write_group([&](int n) HWY_ATTR { return get_value(index + n * lanes, FullVector{}); },
                        dst + index);
        }
        for_each_vector(count - index, [&](Index rest, auto access) HWY_ATTR
                        { write(get_value(index + rest, access), dst + index + rest, access); });
    }

private:
    static constexpr auto lane_order = []
    {
        constexpr int                   blocks = std::max<int>(lanes / group, 1);
        std::array<std::int32_t, lanes> order{};
        for (int lane = 0; lane < lanes; ++lane)
        {
            order[lane] = lane % blocks * group + lane / blocks;
        }
        return order;
    }();

    /// The low byte is the result before the zero point is added.
    HWY_INLINE IntVector round(Vector x) const
    {
        return as_integers(hn::Add(hn::Min(hn::Max(x, _lowest), _highest), splat(integer_rounding_bias)));
    }

    Vector    _lowest;
    Vector    _highest;
    IntVector _zero_point;
};
} // namespace arm_compute::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
