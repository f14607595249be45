// The output stage of a quantized GEMM: zero-point correction and requantization of int32 accumulators.
#pragma once

#include "src/core/operators/Quantization.h"

namespace arm_compute::cpu
{
/// Accumulator (row, column) is corrected by offsets[column] - weight_zero_points[column] * row_sums[row],
/// and then converted as ops::QuantizedGemm specifies. The per-column arrays are padded to whole vectors.
struct OutputStageParams
{
    const std::int32_t *offsets;
    const std::int32_t *weight_zero_points; ///< Null if they are all 0.
    const float        *multipliers;
    const float        *float_biases;
    /// Its type may also be S32 or F32.
    ops::Rounding rounding;
};

/// `accumulators` may be overwritten. Output rows are contiguous. Both strides are in elements.
void requantize_accumulators(const OutputStageParams &params, Index rows, Index columns,
                             std::int32_t *accumulators, Index accumulator_stride,
                             const std::int32_t *row_sums, void *dst, Index dst_stride);
} // namespace arm_compute::cpu
