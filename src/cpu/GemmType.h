// The operand types of the GEMM micro-kernel. Each multiply-accumulate consumes one 32-bit "K group" of each
// operand, which holds KR consecutive values along K.
#pragma once

#include "src/core/TensorDesc.h"

namespace arm_compute::cpu
{
enum class GemmType
{
    F32,
    F32xF16, ///< An F16 RHS, converted to F32 as it is loaded. The results equal those of F32.
    Bf16,    ///< Accumulated in F32.
    Int16,   ///< 8-bit values extended to 16 bits. This and the types below accumulate in 32 bits.
    Int8Dot, ///< By VNNI, with an unsigned LHS, or by Arm's dot product.
    Int8Mmla ///< The format of Int8Dot, two K groups at a time, by Arm's i8mm.
};

/// A K group of integers: two int16 or four int8 values.
using KGroup = std::int32_t;

constexpr Index get_kr(GemmType type)
{
    return type <= GemmType::F32xF16 ? 1 : type <= GemmType::Int16 ? 2 : 4;
}

/// The fastest type for 8-bit operands with the instruction set in use.
GemmType get_int8_gemm_type();

/// Bf16 if it is faster on this processor, otherwise F32.
GemmType get_fast_math_gemm_type();
} // namespace arm_compute::cpu
