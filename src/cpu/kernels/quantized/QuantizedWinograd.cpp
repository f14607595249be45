// The polynomials are evaluated at 0, +-1, +-2 and infinity. Inputs grow at most 100-fold and weights
// 49-fold, so both fit in 16 bits. The output transform yields 24 * 24 times each result.
#include "src/cpu/kernels/quantized/QuantizedWinograd.h"

#include "src/cpu/kernels/common/Int8Io-inl.h"
#include "src/cpu/kernels/convolution/Winograd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace arm_compute::cpu::HWY_NAMESPACE
{
namespace
{
using FullInt16Tag = hn::ScalableTag<std::int16_t>;
using Int16Vector  = hn::Vec<FullInt16Tag>;

constexpr FullInt16Tag int16_tag;
constexpr Index        int16_lanes = hn::MaxLanes(int16_tag);

template <typename V>
HWY_INLINE V multiply_by(int factor, V value)
{
    return hn::Mul(value, hn::Set(hn::DFromV<V>(), static_cast<hn::TFromV<V>>(factor)));
}

HWY_INLINE void store_int16_pairs(Int16Vector value, KGroup *pairs, Index index)
{
    hn::StoreU(value, int16_tag, reinterpret_cast<std::int16_t *>(pairs) + index);
}

/// These functors are the one-dimensional transforms.
struct Int16InputTransform
{
    template <typename Get, typename Put>
    HWY_INLINE void operator()(const Get &get, const Put &put) const
    {
        const Int16Vector d1       = get(1);
        const Int16Vector d2       = get(2);
        const Int16Vector d3       = get(3);
        const Int16Vector d4       = get(4);
        const auto        put_pair = [&](int index, Int16Vector even, Int16Vector odd) HWY_ATTR
        {
            put(index, hn::Add(even, odd));
            put(index + 1, hn::Sub(even, odd));
        };
        put(0, hn::Add(multiply_by(4, hn::Sub(get(0), d2)), hn::Sub(d4, d2)));
        put_pair(1, hn::Sub(d4, multiply_by(4, d2)), hn::Sub(d3, multiply_by(4, d1)));
        put_pair(3, hn::Sub(d4, d2), multiply_by(2, hn::Sub(d3, d1)));
        put(5, hn::Sub(hn::Sub(get(5), d3), multiply_by(4, hn::Sub(d3, d1))));
    }
};

struct Int16WeightTransform
{
    template <typename Get, typename Put>
    HWY_INLINE void operator()(const Get &get, const Put &put) const
    {
        const Int16Vector g0       = get(0);
        const Int16Vector g1       = get(1);
        const Int16Vector g2       = get(2);
        const auto        put_pair = [&](int index, int point) HWY_ATTR
        {
            const Int16Vector even = hn::Add(g0, multiply_by(point * point, g2));
            put(index, hn::Add(even, multiply_by(point, g1)));
            put(index + 1, hn::Sub(even, multiply_by(point, g1)));
        };
        put(0, g0);
        put_pair(1, 1);
        put_pair(3, 2);
        put(5, g2);
    }
};

struct Int32OutputTransform
{
    template <typename Get, typename Put>
    HWY_INLINE void operator()(const Get &get, const Put &put) const
    {
        const IntVector inner_even = multiply_by(4, hn::Add(get(1), get(2)));
        const IntVector inner_odd  = multiply_by(4, hn::Sub(get(1), get(2)));
        const IntVector outer_even = hn::Add(get(3), get(4));
        const IntVector outer_odd  = hn::Sub(get(3), get(4));
        put(0, hn::Add(multiply_by(6, get(0)), hn::Sub(outer_even, inner_even)));
        put(1, hn::Sub(multiply_by(2, outer_odd), inner_odd));
        put(2, hn::Sub(multiply_by(4, outer_even), inner_even));
        put(3, hn::Add(multiply_by(24, get(5)), hn::Sub(multiply_by(8, outer_odd), inner_odd)));
    }
};

/// 576 is 9 * 64, and 9 has an inverse modulo 2^32.
HWY_INLINE IntVector divide_by_576(IntVector multiple)
{
    constexpr int inverse_of_9 = 0x38E38E39;
    return hn::ShiftRight<6>(multiply_by(inverse_of_9, multiple));
}
} // namespace

void transform_input_int8(DataType type, const winograd::Square<const std::uint8_t *, points> &pixels,
                          Index pair_count, Points<KGroup> dst)
{
    const Int16Vector flip   = hn::Set(int16_tag, static_cast<std::int16_t>(get_unsigned_offset(type)));
    const Int16Vector middle = hn::Set(int16_tag, 0x80);
    for (Index channel = 0; channel < 2 * pair_count; channel += int16_lanes)
    {
        const auto read = [&](int y, int x) HWY_ATTR
        {
            const auto bytes = hn::LoadU(hn::Rebind<std::uint8_t, FullInt16Tag>(), pixels[y][x] + channel);
            return hn::Sub(hn::Xor(hn::PromoteTo(int16_tag, bytes), flip), middle);
        };
        transform_2d<points>(Int16InputTransform(), read, [&](int i, int j, Int16Vector value) HWY_ATTR
                             { store_int16_pairs(value, dst.at(i, j), channel); });
    }
}

void transform_weights_int16(const winograd::Square<const void *, taps> &weights, Index count, int i,
                             Points<KGroup> dst)
{
    const int  point             = (i + 1) / 2 * (i % 2 == 1 ? 1 : -1);
    const auto evaluate_at_point = [&](Int16Vector top, Int16Vector middle, Int16Vector bottom) HWY_ATTR
    { return hn::Add(multiply_by(point, hn::Add(multiply_by(point, bottom), middle)), top); };
    transform_taps<std::int16_t>(Int16WeightTransform(), evaluate_at_point, weights, count, i, dst);
}

void transform_output_int32(Points<std::int32_t> products, Index channels,
                            const winograd::TileAccumulators &shared_accumulators, bool accumulates)
{
    const winograd::TileAccumulators accumulators = shared_accumulators;
    for (Index channel = 0; channel < channels; channel += lanes)
    {
        const auto write = [&](int y, int x, IntVector value) HWY_ATTR
        {
            std::int32_t *const dst =
                accumulators.data + y * accumulators.row_stride + x * accumulators.pixel_stride + channel;
            value = divide_by_576(value);
            store(accumulates ? hn::Add(value, load(dst)) : value, dst);
        };
        transform_2d<outputs>(
            Int32OutputTransform(), [&](int i, int j) HWY_ATTR { return load(products.at(i, j) + channel); },
            write);
    }
}
} // namespace arm_compute::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

TIDEPOOL_EXPORT_KERNEL_AS(transform_input_int8, void, winograd::transform_input_int8,
                          (DataType type, const Square<const std::uint8_t *, points> &pixels,
                           Index pair_count, Points<KGroup> dst),
                          (type, pixels, pair_count, dst));
TIDEPOOL_EXPORT_KERNEL_AS(transform_weights_int16, void, winograd::transform_weights_int16,
                          (const Square<const void *, taps> &weights, Index count, int i, Points<KGroup> dst),
                          (weights, count, i, dst));
TIDEPOOL_EXPORT_KERNEL_AS(transform_output_int32, void, winograd::transform_output_int32,
                          (Points<std::int32_t> products, Index channels,
                           const TileAccumulators &accumulators, bool accumulates),
                          (products, channels, accumulators, accumulates));
