#include "src/cpu/kernels/resize/Resample.h"

#include "src/cpu/kernels/common/Simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace arm_compute::cpu::HWY_NAMESPACE
{
namespace
{
/// An unused tap has weight 0, and must not convert an infinite value to NaN.
HWY_INLINE Vector add_tap(Vector accumulator, Vector values, Vector weights)
{
    return hn::MulAdd(hn::IfThenZeroElse(hn::Eq(weights, splat(0)), values), weights, accumulator);
}

constexpr std::int32_t needs_gather = -1;

/// When an image is enlarged, one load covers all the offsets, and a shuffle is far cheaper than a gather.
HWY_INLINE Vector gather_inputs(const RowTaps &taps, Index entry, const float *src)
{
    const auto         offsets = hn::LoadU(hn::RebindToSigned<Tag>(), taps.offsets + entry);
    const std::int32_t start   = taps.starts[entry];
    return HWY_LIKELY(start != needs_gather)
               ? hn::TableLookupLanes(load(src + start), hn::IndicesFromVec(tag, offsets))
               : hn::GatherIndex(tag, src, offsets);
}

/// `Taps` is the tap count, or 0 if it is known only at run time.
template <int Taps>
void resample_elements(const RowTaps &shared_taps, const float *src, float *dst)
{
    const RowTaps taps   = shared_taps; // A local copy, which the stores cannot alias.
    const auto    gather = [&](Index index, auto access) HWY_ATTR
    {
        Vector accumulator = load(taps.constants + index);
        for (Index tap = 0, entry = index; tap < (Taps > 0 ? Taps : taps.taps);
             ++tap, entry += taps.table_stride)
        {
            accumulator = add_tap(accumulator, gather_inputs(taps, entry, src), load(taps.weights + entry));
        }
        access.store(accumulator, dst + index);
    };
    for_each_vector(taps.count, gather);
}

void copy_nearest(const RowTaps &shared_taps, Index channels, const float *src, float *dst)
{
    const RowTaps taps = shared_taps;
    if (channels == 1)
    {
        return for_each_vector(taps.count, [&](Index index, auto access) HWY_ATTR
                               { access.store(gather_inputs(taps, index, src), dst + index); });
    }
    for (Index index = 0; index < taps.count; ++index)
    {
        copy_row(src + taps.offsets[index], dst + index * channels, channels);
    }
}

/// The first two taps of a pixel with several channels, which are all that most filters have.
HWY_INLINE void apply_first_taps(const RowTaps &taps, Index index, Index channels, const float *src,
                                 float *dst)
{
    const Index        second_entry  = taps.taps > 1 ? index + taps.table_stride : index;
    const float        first_weight  = taps.weights[index];
    const float        second_weight = taps.taps > 1 ? taps.weights[second_entry] : 0;
    const float *const first         = src + taps.offsets[index];
    const float *const second        = src + taps.offsets[second_entry];
    for_each_vector(channels,
                    [=, constant = splat(taps.constants[index])](Index channel, auto access) HWY_ATTR
                    {
                        const Vector accumulator =
                            first_weight != 0
                                ? hn::MulAdd(access.load(first + channel), splat(first_weight), constant)
                                : constant;
                        access.store(second_weight != 0 ? hn::MulAdd(access.load(second + channel),
                                                                     splat(second_weight), accumulator)
                                                        : accumulator,
                                     dst + channel);
                    });
}
} // namespace

void prepare_taps(RowTaps &taps, Index channels)
{
    taps.is_nearest = taps.taps == 1 && std::all_of(taps.weights, taps.weights + taps.count,
                                                    [](float weight) { return weight == 1; });
    for (Index tap = 0; tap < taps.taps && channels == 1; ++tap)
    {
        for (Index index = 0; index < taps.count; index += lanes)
        {
            const Index     entry = tap * taps.table_stride + index;
            const std::span offsets(taps.offsets + entry, std::min(lanes, taps.count - index));
            const auto [lowest, highest] = std::ranges::minmax(offsets);
            const auto start =
                static_cast<std::int32_t>(std::min<Index>(lowest, taps.contiguous_length - lanes));
            taps.starts[entry] = start >= 0 && highest - start < lanes ? start : needs_gather;
            for (std::int32_t &offset : offsets)
            {
                offset -= std::max(taps.starts[entry], 0);
            }
        }
    }
}

void resample_row(const RowTaps &taps, Index channels, const float *src, float *dst)
{
    if (taps.is_nearest)
    {
        return copy_nearest(taps, channels, src, dst);
    }
    if (channels == 1)
    {
        return (taps.taps == 2 ? resample_elements<2> : resample_elements<0>)(taps, src, dst);
    }
    for (Index index = 0; index < taps.count; ++index, dst += channels)
    {
        apply_first_taps(taps, index, channels, src, dst);
        for (Index entry = index + 2 * taps.table_stride; entry < taps.taps * taps.table_stride;
             entry += taps.table_stride)
        {
            const auto add = [dst, pixel = src + taps.offsets[entry],
                              weight = splat(taps.weights[entry])](Index channel, auto access) HWY_ATTR
            {
                access.store(add_tap(access.load(dst + channel), access.load(pixel + channel), weight),
                             dst + channel);
            };
            for_each_vector(channels, add);
        }
    }
}

void blend_rows(const float *first, float first_weight, const float *second, float second_weight, float *dst,
                Index count)
{
    const auto blend = [=](Index index, auto access) HWY_ATTR
    {
        const Vector accumulator = hn::Mul(access.load(first + index), splat(first_weight));
        access.store(second != nullptr
                         ? hn::MulAdd(access.load(second + index), splat(second_weight), accumulator)
                         : accumulator,
                     dst + index);
    };
    for_each_vector(count, blend);
}
} // namespace arm_compute::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

TIDEPOOL_EXPORT_KERNEL(void, prepare_taps, (RowTaps & taps, Index channels), (taps, channels));
TIDEPOOL_EXPORT_KERNEL(void, resample_row,
                       (const RowTaps &taps, Index channels, const float *src, float *dst),
                       (taps, channels, src, dst));
TIDEPOOL_EXPORT_KERNEL(void, blend_rows,
                       (const float *first, float first_weight, const float *second, float second_weight,
                        float *dst, Index count),
                       (first, first_weight, second, second_weight, dst, count));
