#pragma once

#include "src/core/TensorDesc.h"

namespace arm_compute::cpu
{
/// Writes start + step * n to `dst[n]` for each n in `indices`. `start` and `step` have `type` and may be
/// misaligned.
void write_arange(DataType type, const void *start, const void *step, Range indices, void *dst);
} // namespace arm_compute::cpu
