// Quantized elementwise kernels, which follow the formulas in their schemas.
#pragma once

#include "src/core/operators/QuantizedOps.h"
#include "src/cpu/kernels/elementwise/ElementwiseBlock.h"

namespace arm_compute::cpu
{
/// The offset that makes a value of `type`, U8 or S8, unsigned. It equals an XOR with the same bits.
constexpr std::int32_t get_unsigned_offset(DataType type)
{
    return type == DataType::S8 ? 0x80 : 0;
}

/// The inputs are the F32 values, scales and zero points. The output has `type`.
void quantize(DataType type, const ElementwiseBlock &block);

/// The inputs are the values of `type`, the scales and the zero points.
void dequantize(DataType type, const ElementwiseBlock &block);

using InputTypes = std::array<DataType, 2>;

void compute_quantized_binary(const ops::QuantizedBinary &arithmetic, InputTypes types,
                              const ElementwiseBlock &block);

/// `dst` may be `src`.
void apply_lookup_table(const ops::LookupTable &lookup, const std::uint8_t *src, std::uint8_t *dst,
                        Index count);

/// The inputs are the accumulators, biases, multipliers and shifts.
void requantize(const ops::OutputStage &stage, const ElementwiseBlock &block);

/// `src` must not contain NaN.
void round_row(const ops::Rounding &rounding, const float *src, std::uint8_t *dst, Index count);

struct FloatRange
{
    float min = 0;
    float max = 0;
};

/// The range of `src`, extended to include 0. NaN is ignored.
FloatRange find_float_range(const float *src, Index count);
} // namespace arm_compute::cpu
