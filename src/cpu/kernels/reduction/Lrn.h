// The three passes of local response normalization (LRN), x / (kappa + scale * sum)^beta, on contiguous rows.
#pragma once

#include "src/cpu/kernels/reduction/Reduce.h"

namespace arm_compute::cpu
{
/// Sums the squares of `rows`, element by element.
void sum_squares(const float *src, StridedCount rows, Index length, float *dst);

/// Sums `rows`, element by element.
void sum_rows(const float *src, StridedCount rows, Index length, float *dst);

/// For each index in `centres`, sums the elements of a row within `radius` of it. The results for consecutive
/// `rows` are `dst_stride` apart.
void sum_along_rows(const float *src, StridedCount rows, Index length, Index radius, Range centres,
                    float *dst, Index dst_stride);

struct LrnParams
{
    float kappa;
    float scale;
    float beta;
};

/// Replaces each element of `window_sums` by the normalized input.
void compute_lrn(const LrnParams &params, const float *input, float *window_sums, Index length);
} // namespace arm_compute::cpu
