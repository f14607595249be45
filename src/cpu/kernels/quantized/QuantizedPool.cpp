#include "src/cpu/kernels/quantized/QuantizedPool.h"

#include <cmath>

#include "src/cpu/kernels/common/Int8Io-inl.h"

HWY_BEFORE_NAMESPACE();
namespace arm_compute::cpu::HWY_NAMESPACE
{
namespace
{
HWY_INLINE IntVector accumulate_tap(bool is_maximum, IntVector accumulator, IntVector value,
                                    std::int32_t weight)
{
    return is_maximum
               ? hn::Max(accumulator, value)
               : hn::Add(accumulator, weight == 1 ? value : hn::Mul(value, hn::Set(integer_tag, weight)));
}

/// With few channels, vectors would be mostly empty.
void reduce_window_scalar(const HorizontalPassArgs &row, const WeightedTaps &taps,
                          const std::int32_t *accumulators, float *dst)
{
    for (Index channel = 0; channel < row.channels; ++channel)
    {
        std::int32_t accumulator = row.is_maximum ? INT32_MIN : 0;
        for (Index tap = 0; tap < taps.count; ++tap)
        {
            const std::int32_t value =
                accumulators[(taps.first + tap * taps.stride) * row.channels + channel];
            accumulator =
                row.is_maximum ? std::max(accumulator, value) : accumulator + value * taps.weight(tap);
        }
        dst[channel] = accumulator == INT32_MIN ? -INFINITY
                                                : static_cast<float>(accumulator) * row.multiplier /
                                                      static_cast<float>(row.divisor * taps.divisor);
    }
}
} // namespace

void accumulate_int8_row(const VerticalPassParams &params, std::int32_t weight, const std::uint8_t *src,
                         std::int32_t *accumulators, Index count)
{
    const auto reduce = [=, reader = Int8Reader(params.type, params.zero_point),
                         is_maximum = params.is_maximum](Index index, auto access) HWY_ATTR
    {
        access.store(accumulate_tap(is_maximum, access.load(accumulators + index),
                                    reader.read(src + index, access), weight),
                     accumulators + index);
    };
    for_each_vector(count, reduce);
}

void reduce_windows(const HorizontalPassArgs &shared_row, const std::int32_t *accumulators, float *dst)
{
    const HorizontalPassArgs row           = shared_row; // A local copy, which the stores cannot alias.
    const IntVector          empty_maximum = hn::Set(integer_tag, INT32_MIN);
    for (const WeightedTaps taps : row.outputs)
    {
        const auto reduce = [&](Index channel, auto access) HWY_ATTR
        {
            IntVector accumulator = row.is_maximum ? empty_maximum : hn::Zero(integer_tag);
            for (Index tap = 0; tap < taps.count; ++tap)
            {
                accumulator = accumulate_tap(
                    row.is_maximum, accumulator,
                    access.load(accumulators + (taps.first + tap * taps.stride) * row.channels + channel),
                    taps.weight(tap));
            }
            const Vector mean = hn::Div(hn::Mul(hn::ConvertTo(tag, accumulator), splat(row.multiplier)),
                                        splat(static_cast<float>(row.divisor * taps.divisor)));
            access.store(hn::IfThenElse(hn::RebindMask(tag, hn::Eq(accumulator, empty_maximum)),
                                        splat(-INFINITY), mean),
                         dst + channel);
        };
        if (row.channels < 4)
        {
            reduce_window_scalar(row, taps, accumulators, dst);
        }
        else
        {
            for_each_vector(row.channels, reduce);
        }
        dst += row.channels;
    }
}
} // namespace arm_compute::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

TIDEPOOL_EXPORT_KERNEL(void, accumulate_int8_row,
                       (const VerticalPassParams &params, std::int32_t weight, const std::uint8_t *src,
                        std::int32_t *accumulators, Index count),
                       (params, weight, src, accumulators, count));
TIDEPOOL_EXPORT_KERNEL(void, reduce_windows,
                       (const HorizontalPassArgs &row, const std::int32_t *accumulators, float *dst),
                       (row, accumulators, dst));
