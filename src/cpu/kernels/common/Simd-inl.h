// The kernels' vector types, and loads and stores that stop exactly at the end of a row. Included once per
// instruction set.
#if defined(TIDEPOOL_SIMD_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TIDEPOOL_SIMD_INL_H
#undef TIDEPOOL_SIMD_INL_H
#else
#define TIDEPOOL_SIMD_INL_H
#endif

#include "src/core/ClampRange.h"
#include "src/core/TensorDesc.h"

#include <hwy/cache_control.h>
#include <hwy/highway.h>

/// Unrolls a loop over a register tile, so that its vectors never become an array in memory.
#define TIDEPOOL_UNROLL _Pragma("GCC unroll 32")

/// Whether the target is AVX2, AVX-512 or NEON. These convert F16 in hardware, and get every kernel variant.
#define TIDEPOOL_FAST_TARGET \
    ((HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX2) || (HWY_ARCH_ARM_A64 && HWY_TARGET < HWY_EMU128))

/// Defines the function `name` that a kernel header declares. It forwards `arguments` to the version of
/// `kernel` for the instruction set in use. Only Highway's last pass over a file defines it.
#undef TIDEPOOL_EXPORT_KERNEL_AS
#if HWY_ONCE
// NOLINTBEGIN(bugprone-macro-parentheses): `parameters` and `arguments` are parenthesized lists.
#define TIDEPOOL_EXPORT_KERNEL_AS(kernel, Result, name, parameters, arguments) \
    namespace arm_compute::cpu                                                 \
    {                                                                          \
    HWY_EXPORT(kernel);                                                        \
    Result name parameters                                                     \
    {                                                                          \
        return HWY_DYNAMIC_DISPATCH(kernel) arguments;                         \
    }                                                                          \
    }                                                                          \
    static_assert(true)
// NOLINTEND(bugprone-macro-parentheses)
#else
#define TIDEPOOL_EXPORT_KERNEL_AS(...) static_assert(true)
#endif
#define TIDEPOOL_EXPORT_KERNEL(Result, name, ...) TIDEPOOL_EXPORT_KERNEL_AS(name, Result, name, __VA_ARGS__)

HWY_BEFORE_NAMESPACE();
namespace arm_compute::cpu::HWY_NAMESPACE
{
namespace hn = hwy::HWY_NAMESPACE;

using Tag    = hn::ScalableTag<float>;
using Vector = hn::Vec<Tag>;

constexpr Tag   tag;
constexpr Index lanes = hn::MaxLanes(tag);

using IntegerTag = hn::RebindToSigned<Tag>;
using IntVector  = hn::Vec<IntegerTag>;

constexpr IntegerTag integer_tag;

using DoubleTag    = hn::ScalableTag<double>;
using DoubleVector = hn::Vec<DoubleTag>;
constexpr DoubleTag double_tag;
constexpr Index     double_lanes = hn::MaxLanes(double_tag);

// Bit casts.
HWY_INLINE IntVector as_integers(Vector value)
{
    return hn::BitCast(integer_tag, value);
}

HWY_INLINE Vector as_floats(IntVector value)
{
    return hn::BitCast(tag, value);
}

HWY_INLINE Vector splat(float value)
{
    return hn::Set(tag, value);
}

/// The vector of float or std::int32_t.
template <typename T>
using VectorOf = hn::Vec<hn::Rebind<T, Tag>>;

template <typename T>
HWY_INLINE auto load(const T *src)
{
    return hn::LoadU(hn::Rebind<T, Tag>(), src);
}

template <typename T>
HWY_INLINE void store(VectorOf<T> value, T *dst)
{
    hn::StoreU(value, hn::Rebind<T, Tag>(), dst);
}

/// Converts F16 to F32, exactly. Every F16 operand of the CPU back end is loaded through this.
HWY_INLINE Vector load(const half *src)
{
#if TIDEPOOL_FAST_TARGET
    return hn::PromoteTo(
        tag, hn::LoadU(hn::Rebind<hwy::float16_t, Tag>(), reinterpret_cast<const hwy::float16_t *>(src)));
#else
    // Highway 1.0 emulates this without infinities and NaN.
    const auto      set = [](std::int32_t value) HWY_ATTR { return hn::Set(integer_tag, value); };
    const IntVector bits =
        hn::PromoteTo(integer_tag, hn::LoadU(hn::Rebind<std::uint16_t, Tag>(),
                                             reinterpret_cast<const std::uint16_t *>(src)));
    const IntVector magnitude = hn::And(bits, set(0x7FFF));
    const IntVector bias =
        hn::IfThenElse(hn::Lt(magnitude, set(0x7C00)), set((127 - 15) << 23), set((255 - 31) << 23));
    const IntVector normal    = hn::Add(hn::ShiftLeft<13>(magnitude), bias);
    const IntVector subnormal = as_integers(hn::Mul(hn::ConvertTo(tag, magnitude), splat(0x1p-24f)));
    return as_floats(hn::Or(hn::IfThenElse(hn::Lt(magnitude, set(0x400)), subnormal, normal),
                            hn::ShiftLeft<16>(hn::Xor(bits, magnitude))));
#endif
}

template <typename V>
HWY_INLINE hn::TFromV<V> sum_lanes(V value)
{
    return hn::GetLane(hn::SumOfLanes(hn::DFromV<V>(), value));
}

/// Loads from any address, as weights are packed directly from a mapped file. Highway would read a single
/// lane through a pointer that must be aligned.
template <typename D>
HWY_INLINE hn::Vec<D> load_misaligned(D d, const float *src)
{
    if constexpr (hn::MaxLanes(D()) == 1)
    {
        float value = 0;
        hwy::CopyBytes<sizeof(float)>(src, &value);
        return hn::Set(d, value);
    }
    else
    {
        return hn::LoadU(d, src);
    }
}

/// Loads `count` lanes, fewer than a full vector, by recursive halving. The other lanes are zero.
template <typename D>
HWY_INLINE hn::Vec<D> load_tail(D d, [[maybe_unused]] const float *src, [[maybe_unused]] Index count)
{
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX2
    return hn::MaskedLoad(hn::FirstN(d, count), d, src);
#elif HWY_TARGET == HWY_SCALAR
    return hn::Zero(d);
#else
    if constexpr (hn::MaxLanes(D()) == 1)
    {
        return hn::Zero(d);
    }
    else
    {
        const hn::Half<D> half;
        constexpr Index   half_lanes = hn::MaxLanes(D()) / 2;
        if (count < half_lanes)
        {
            return hn::Combine(d, hn::Zero(half), load_tail(half, src, count));
        }
        return hn::Combine(d, load_tail(half, src + half_lanes, count - half_lanes),
                           load_misaligned(half, src));
    }
#endif
}

/// Stores `count` lanes, fewer than a full vector. AVX2 uses recursive halving, as its masked store is slow
/// on AMD processors.
template <typename D>
HWY_INLINE void store_tail([[maybe_unused]] D d, [[maybe_unused]] hn::Vec<D> value,
                           [[maybe_unused]] float *dst, [[maybe_unused]] Index count)
{
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3
    hn::BlendedStore(value, hn::FirstN(d, count), d, dst);
#elif HWY_TARGET != HWY_SCALAR
    if constexpr (hn::MaxLanes(D()) > 1)
    {
        const hn::Half<D>    half;
        constexpr Index      half_lanes = hn::MaxLanes(D()) / 2;
        hn::Vec<hn::Half<D>> remaining  = hn::LowerHalf(half, value);
        if (count >= half_lanes)
        {
            hn::StoreU(remaining, half, dst);
            remaining = hn::UpperHalf(half, value);
            dst += half_lanes;
            count -= half_lanes;
        }
        store_tail(half, remaining, dst, count);
    }
#endif
}

/// Loads and stores full vectors.
struct FullVector
{
    template <typename T>
    HWY_INLINE auto load(const T *src) const
    {
        return HWY_NAMESPACE::load(src);
    }
    template <typename V, typename T>
    HWY_INLINE void store(V value, T *dst) const
    {
        HWY_NAMESPACE::store(value, dst);
    }
    HWY_INLINE Vector load_or(const float *src, Vector /*fill_value*/) const { return load(src); }
};

/// Loads and stores the first `count` lanes, fewer than a full vector.
struct TailVector
{
    Index count;

    HWY_INLINE Vector    load(const float *src) const { return load_tail(tag, src, count); }
    HWY_INLINE IntVector load(const std::int32_t *src) const
    {
        return as_integers(load(reinterpret_cast<const float *>(src)));
    }
    HWY_INLINE Vector load(const half *src) const
    {
        half buffer[lanes];
        std::copy_n(src, count % lanes, buffer);
        return HWY_NAMESPACE::load(buffer);
    }
    HWY_INLINE void store(Vector value, float *dst) const { store_tail(tag, value, dst, count); }
    HWY_INLINE void store(IntVector value, std::int32_t *dst) const
    {
        store(as_floats(value), reinterpret_cast<float *>(dst));
    }
    HWY_INLINE Vector load_or(const float *src, Vector fill_value) const
    {
        return hn::IfThenElse(hn::FirstN(tag, count), load(src), fill_value);
    }
};

/// Calls `callback(index, access)` for each vector of a row, with a FullVector or, for the remainder, a
/// TailVector.
template <typename Callback>
HWY_INLINE void for_each_vector(Index length, const Callback &callback)
{
    Index index = 0;
    for (; index + lanes <= length; index += lanes)
    {
        callback(index, FullVector{});
    }
    if (index < length)
    {
        callback(index, TailVector{length - index});
    }
}

/// Copies any 4-byte elements, as vector moves preserve the bits.
HWY_INLINE void copy_row(const float *src, float *dst, Index count)
{
    if (count < lanes)
    {
        const TailVector tail{count};
        tail.store(tail.load(src), dst);
        return;
    }
    for (Index index = 0; index + lanes < count; index += lanes)
    {
        store(load(src + index), dst + index);
    }
    store(load(src + count - lanes), dst + count - lanes);
}

// These propagate a NaN in `value`, for which the x86 instructions return their second operand.
HWY_INLINE Vector clamp_below(Vector value, Vector bound)
{
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_SSE4
    return hn::Max(bound, value);
#else
    return hn::IfThenElse(hn::Lt(value, bound), bound, value);
#endif
}

HWY_INLINE Vector clamp_above(Vector value, Vector bound)
{
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_SSE4
    return hn::Min(bound, value);
#else
    return hn::IfThenElse(hn::Gt(value, bound), bound, value);
#endif
}

HWY_INLINE Vector clamp_vector(Vector value, Vector lowest, Vector highest)
{
    return clamp_above(clamp_below(value, lowest), highest);
}

/// `result`, with NaN in the lanes where `value` is NaN. A lane with all bits set is a NaN, and a bitwise OR
/// is cheaper than a blend.
HWY_INLINE Vector propagate_nan(Vector value, Vector result)
{
    return hn::Or(result, hn::VecFromMask(tag, hn::IsNaN(value)));
}

// Unlike Highway's, these propagate NaN from either operand.
HWY_INLINE Vector compute_maximum(Vector accumulator, Vector value)
{
    return propagate_nan(value, clamp_below(accumulator, value));
}

HWY_INLINE Vector compute_minimum(Vector accumulator, Vector value)
{
    return propagate_nan(value, clamp_above(accumulator, value));
}

/// Clamps each accumulator that `for_each_accumulator(callback)` passes to `callback(accumulator, ...)`.
/// Clamping competes with the next FMAs, so an infinite bound is skipped.
template <typename ForEachAccumulator>
HWY_INLINE void clamp_accumulators(const ClampRange &range, const ForEachAccumulator &for_each_accumulator)
{
    if (range.lowest != ClampRange().lowest)
    {
        for_each_accumulator([bound = splat(range.lowest)](Vector &accumulator, auto...) HWY_ATTR
                             { accumulator = clamp_below(accumulator, bound); });
    }
    if (range.highest != ClampRange().highest)
    {
        for_each_accumulator([bound = splat(range.highest)](Vector &accumulator, auto...) HWY_ATTR
                             { accumulator = clamp_above(accumulator, bound); });
    }
}
} // namespace arm_compute::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
