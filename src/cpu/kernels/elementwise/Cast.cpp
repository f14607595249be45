#include "src/cpu/kernels/elementwise/RowKernels.h"

#include "src/cpu/kernels/fp16/Fp16Convert.h"

#include "src/cpu/kernels/common/Loops-inl.h"

HWY_BEFORE_NAMESPACE();
namespace arm_compute::cpu::HWY_NAMESPACE
{
namespace
{
/// F16 is converted through an F32 buffer of 1 KiB.
constexpr Index fp32_buffer_length = 256;

template <typename Src, RowKernel First, RowKernel Second, typename Dst>
void cast_through_fp32(const void *const *inputs, void *output, Index count)
{
    float             floats[fp32_buffer_length];
    const void *const intermediate = floats;
    for (Index position = 0; position < count; position += fp32_buffer_length)
    {
        const void *const src = static_cast<const Src *>(inputs[0]) + position;
        First(&src, floats, std::min(fp32_buffer_length, count - position));
        Second(&intermediate, static_cast<Dst *>(output) + position,
               std::min(fp32_buffer_length, count - position));
    }
}

template <typename Dst, typename Src>
RowKernel get_typed_cast_kernel(bool saturates)
{
    if constexpr (std::is_same_v<Src, half> && std::is_same_v<Dst, half>)
    {
        return map<convert<std::uint16_t, std::uint16_t>>;
    }
    else if constexpr (std::is_same_v<Src, half>)
    {
        return std::is_same_v<Dst, float>
                   ? cast_fp16_to_fp32
                   : cast_through_fp32<half, cast_fp16_to_fp32, map<convert<Dst, float>>, Dst>;
    }
    else if constexpr (std::is_same_v<Dst, half>)
    {
        return std::is_same_v<Src, float>
                   ? cast_fp32_to_fp16
                   : cast_through_fp32<Src, map<convert<float, Src>>, cast_fp32_to_fp16, half>;
    }
    else if constexpr (std::is_integral_v<Dst> && std::is_integral_v<Src>)
    {
        // Wrapping does not depend on the destination's signedness, so both types share a kernel.
        return saturates ? map<saturate<Dst, Src>> : map<convert<std::make_unsigned_t<Dst>, Src>>;
    }
    else
    {
        return map<convert<Dst, Src>>;
    }
}

template <typename Callback>
RowKernel dispatch_cast_type(DataType type, const Callback &callback)
{
    switch (type)
    {
        case DataType::F16:
            return callback(half{});
        case DataType::U16:
            return callback(std::uint16_t{});
        case DataType::S16:
            return callback(std::int16_t{});
        case DataType::U32:
            return callback(std::uint32_t{});
        default:
            return dispatch_element_type(get_storage_type(type), callback);
    }
}
} // namespace

RowKernel get_cast_kernel(DataType src_type, DataType dst_type, bool saturates)
{
    return dispatch_cast_type(src_type,
                              [&]<typename Src>(Src)
                              {
                                  return dispatch_cast_type(
                                      dst_type, [&]<typename Dst>(Dst)
                                      { return get_typed_cast_kernel<Dst, Src>(saturates); });
                              });
}
} // namespace arm_compute::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

TIDEPOOL_EXPORT_KERNEL(RowKernel, get_cast_kernel, (DataType src_type, DataType dst_type, bool saturates),
                       (src_type, dst_type, saturates));
