// Single-pass mean and variance. Accumulation is in double precision, where the square of a float is exact,
// so the variance stays accurate when the mean is thousands of times the standard deviation.
#pragma once

#include "src/cpu/kernels/reduction/Reduce.h"

#include <cmath>

namespace arm_compute::cpu
{
struct Moments
{
    double sum     = 0;
    double squares = 0;

    void operator+=(const Moments &other)
    {
        sum += other.sum;
        squares += other.squares;
    }
};

/// (x - mean) * factor + shift has mean 0 and variance 1. `shift` compensates for the rounding of `mean`.
struct Standardization
{
    Standardization(const Moments &moments, Index count, float epsilon)
    {
        const double inverse_count = 1 / static_cast<double>(count);
        const double exact_mean    = moments.sum * inverse_count;
        const double variance      = std::max(moments.squares * inverse_count - exact_mean * exact_mean, 0.0);
        mean                       = static_cast<float>(exact_mean);
        factor                     = static_cast<float>(1 / std::sqrt(variance + epsilon));
        shift                      = static_cast<float>((mean - exact_mean) * factor);
    }

    float mean;
    float factor;
    float shift;
};

Moments compute_row_moments(const float *src, Index length);

/// Accumulates the moments of each column. `rows` are contiguous, with at most `max_reduced_columns` columns.
void accumulate_column_moments(const float *src, StridedCount rows, Index columns, Moments *moments);

/// Standardizes, and then applies a scale and a bias for each element, unless those are null. `dst` may be
/// `src`.
void standardize_row(Standardization standardization, const float *src, const float *scale, const float *bias,
                     float *dst, Index length);
} // namespace arm_compute::cpu
