#include "src/cpu/kernels/fp16/Fp16Convert.h"

#include "src/cpu/kernels/common/Simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace arm_compute::cpu::HWY_NAMESPACE
{
namespace
{
HWY_INLINE void convert_vector(const half *src, float *dst)
{
    store(load(src), dst);
}

HWY_INLINE void convert_vector(const float *src, half *dst)
{
#if TIDEPOOL_FAST_TARGET
    const hn::Rebind<hwy::float16_t, Tag> fp16_tag;
    hn::StoreU(hn::DemoteTo(fp16_tag, load(src)), fp16_tag, reinterpret_cast<hwy::float16_t *>(dst));
#else
    // Highway 1.0 emulates this by truncation, without infinities and NaN.
    std::copy_n(src, lanes, dst);
#endif
}

template <typename Src, typename Dst>
void convert_row(const Src *src, Dst *dst, Index count)
{
    if (count < lanes)
    {
        Src padded[lanes] = {};
        Dst converted[lanes];
        std::copy_n(src, count, padded);
        convert_vector(padded, converted);
        std::copy_n(converted, count, dst);
        return;
    }
    for (Index index = 0; index + lanes < count; index += lanes)
    {
        convert_vector(src + index, dst + index);
    }
    convert_vector(src + count - lanes, dst + count - lanes);
}
} // namespace

void convert_fp16_to_fp32(const half *src, float *dst, Index count)
{
    convert_row(src, dst, count);
}

void convert_fp32_to_fp16(const float *src, half *dst, Index count)
{
    convert_row(src, dst, count);
}
} // namespace arm_compute::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

TIDEPOOL_EXPORT_KERNEL(void, convert_fp16_to_fp32, (const half *src, float *dst, Index count),
                       (src, dst, count));
TIDEPOOL_EXPORT_KERNEL(void, convert_fp32_to_fp16, (const float *src, half *dst, Index count),
                       (src, dst, count));
