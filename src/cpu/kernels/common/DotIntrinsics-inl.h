// Dot products within 32-bit lanes, which Highway lacks. Those of ISA extensions use inline assembly, so that
// the surrounding code needs no target of its own. Included once per instruction set.
#if defined(TIDEPOOL_DOT_INTRINSICS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TIDEPOOL_DOT_INTRINSICS_INL_H
#undef TIDEPOOL_DOT_INTRINSICS_INL_H
#else
#define TIDEPOOL_DOT_INTRINSICS_INL_H
#endif

#include "src/cpu/kernels/common/Simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace arm_compute::cpu::HWY_NAMESPACE
{
/// accumulator + the dot product of the int16 pairs in each lane.
HWY_INLINE IntVector dot_int16(IntVector lhs, IntVector rhs, IntVector accumulator)
{
#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128
    const auto low  = [](IntVector pair) { return hn::ShiftRight<16>(hn::ShiftLeft<16>(pair)); };
    const auto high = [](IntVector pair) { return hn::ShiftRight<16>(pair); };
    return hn::Add(accumulator, hn::Add(hn::Mul(low(lhs), low(rhs)), hn::Mul(high(lhs), high(rhs))));
#elif HWY_ARCH_ARM_A64
    const int16x8_t x = vreinterpretq_s16_s32(lhs.raw);
    const int16x8_t y = vreinterpretq_s16_s32(rhs.raw);
    return hn::Add(accumulator,
                   IntVector(vpaddq_s32(vmull_s16(vget_low_s16(x), vget_low_s16(y)), vmull_high_s16(x, y))));
#elif HWY_TARGET <= HWY_AVX3
    return hn::Add(accumulator, IntVector{_mm512_madd_epi16(lhs.raw, rhs.raw)});
#elif HWY_TARGET == HWY_AVX2
    return hn::Add(accumulator, IntVector{_mm256_madd_epi16(lhs.raw, rhs.raw)});
#else
    return hn::Add(accumulator, IntVector{_mm_madd_epi16(lhs.raw, rhs.raw)});
#endif
}

#if HWY_ARCH_ARM_A64
#define TIDEPOOL_ARM_EXTENSIONS ".arch armv8.2-a+crypto+dotprod+i8mm+bf16\n\t"

/// Moves the low int16 of each lane to the vector's lower half, as NEON's multiply by lane requires.
HWY_INLINE IntVector deinterleave_int16(IntVector pairs)
{
    const uint8x16_t order{0, 1, 4, 5, 8, 9, 12, 13, 2, 3, 6, 7, 10, 11, 14, 15};
    return IntVector(vreinterpretq_s32_u8(vqtbl1q_u8(vreinterpretq_u8_s32(pairs.raw), order)));
}

HWY_INLINE IntVector dot_deinterleaved_int16(const std::int32_t *lhs, IntVector rhs, IntVector accumulator)
{
#if HWY_COMPILER_CLANG
    const int32x4_t pair = vld1q_dup_s32(lhs); // Its constraint "x" takes only a vector.
#else
    const std::int32_t pair = *lhs;
#endif
    asm("smlal %0.4s, %1.4h, %2.h[0]\n\tsmlal2 %0.4s, %1.8h, %2.h[1]"
        : "+&w"(accumulator.raw)
        : "w"(rhs.raw), "x"(pair));
    return accumulator;
}

HWY_INLINE IntVector dot_int8(const std::int32_t *lhs, IntVector rhs, IntVector accumulator)
{
    asm(TIDEPOOL_ARM_EXTENSIONS "sdot %0.4s, %1.16b, %2.4b[0]"
        : "+w"(accumulator.raw)
        : "w"(rhs.raw), "w"(*lhs));
    return accumulator;
}

/// Multiplies a 2x8 by an 8x2 int8 matrix.
HWY_INLINE IntVector mmla_int8(IntVector rows, IntVector columns, IntVector accumulators)
{
    asm(TIDEPOOL_ARM_EXTENSIONS "smmla %0.4s, %1.16b, %2.16b"
        : "+w"(accumulators.raw)
        : "w"(rows.raw), "w"(columns.raw));
    return accumulators;
}

/// Swaps the upper half of `first` with the lower half of `second`. Both keep their registers, as GCC spills
/// all accumulators if they may move.
HWY_INLINE void swap_inner_64bit(IntVector &first, IntVector &second)
{
    IntVector lowers;
    asm("zip1 %2.2d, %0.2d, %1.2d\n"
        "zip2 %1.2d, %0.2d, %1.2d\n"
        "mov %0.16b, %2.16b"
        : "+w"(first.raw), "+w"(second.raw), "=&w"(lowers.raw));
}

HWY_INLINE Vector dot_bf16(const float *lhs, Vector rhs, Vector accumulator)
{
    asm(TIDEPOOL_ARM_EXTENSIONS "bfdot %0.4s, %1.8h, %2.2h[0]"
        : "+w"(accumulator.raw)
        : "w"(rhs.raw), "w"(*lhs));
    return accumulator;
}
#elif HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3
HWY_INLINE IntVector dot_int8(const std::int32_t *lhs, IntVector rhs, IntVector accumulator)
{
    asm("vpdpbusd %2, %1, %0" : "+v"(accumulator.raw) : "v"(hn::Set(integer_tag, *lhs).raw), "v"(rhs.raw));
    return accumulator;
}

HWY_INLINE Vector dot_bf16(const float *lhs, Vector rhs, Vector accumulator)
{
    asm("vdpbf16ps %2, %1, %0" : "+v"(accumulator.raw) : "v"(splat(*lhs).raw), "v"(rhs.raw));
    return accumulator;
}
#elif HWY_ARCH_X86 && HWY_TARGET == HWY_AVX2
HWY_INLINE IntVector dot_int8(const std::int32_t *lhs, IntVector rhs, IntVector accumulator)
{
    asm("%{vex%} vpdpbusd %2, %1, %0"
        : "+x"(accumulator.raw)
        : "x"(hn::Set(integer_tag, *lhs).raw), "x"(rhs.raw));
    return accumulator;
}
#endif
} // namespace arm_compute::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
