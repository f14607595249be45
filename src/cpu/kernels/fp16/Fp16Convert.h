// Row conversions between FP16 and FP32. Every instruction set matches the class `half`, except for NaN
// payloads.
#pragma once

#include "src/core/TensorDesc.h"

namespace arm_compute::cpu
{
void convert_fp16_to_fp32(const half *src, float *dst, Index count);
void convert_fp32_to_fp16(const float *src, half *dst, Index count);

// The same as RowKernels.
inline void cast_fp16_to_fp32(const void *const *inputs, void *output, Index count)
{
    convert_fp16_to_fp32(static_cast<const half *>(*inputs), static_cast<float *>(output), count);
}

inline void cast_fp32_to_fp16(const void *const *inputs, void *output, Index count)
{
    convert_fp32_to_fp16(static_cast<const float *>(*inputs), static_cast<half *>(output), count);
}
} // namespace arm_compute::cpu
