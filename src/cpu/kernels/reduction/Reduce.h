// F32 reductions of any length. Short chunks are summed in float and their results in double, so the error
// does not grow with the length.
#pragma once

#include "src/core/TensorDesc.h"
#include "src/core/operators/Reduction.h"

#include <cmath>

namespace arm_compute::cpu
{
enum class Reduction
{
    Maximum, ///< NaN if any element is NaN.
    Minimum, ///< NaN if any element is NaN.
    /// Faster forms that skip NaN, for softmax, whose exponentials propagate it.
    MaximumNumber,
    MinimumNumber,
    Sum,
    SumOfSquares,
    /// Over the nonzero elements. Counting the zeros separately keeps a small sum from being absorbed by
    /// exp(0).
    SumOfExponentials,
    CountOfZeros
};

constexpr bool is_maximum_reduction(Reduction reduction)
{
    return reduction == Reduction::Maximum || reduction == Reduction::MaximumNumber;
}

constexpr bool is_minimum_reduction(Reduction reduction)
{
    return reduction == Reduction::Minimum || reduction == Reduction::MinimumNumber;
}

/// Combines the results of `reduction` over two partitions of the elements.
inline double merge_partial_results(Reduction reduction, double lhs, double rhs)
{
    if (is_maximum_reduction(reduction))
    {
        return lhs < rhs || std::isnan(rhs) ? rhs : lhs;
    }
    if (is_minimum_reduction(reduction))
    {
        return lhs > rhs || std::isnan(rhs) ? rhs : lhs;
    }
    return lhs + rhs;
}

/// `count` elements, `stride` apart.
struct StridedCount
{
    Index count;
    Index stride;
};

/// The maximum column count of reduce_columns().
constexpr Index max_reduced_columns = 64;

/// Reduces contiguous rows of `length` to one value.
double reduce_rows(Reduction reduction, const float *src, StridedCount rows, Index length);

/// Reduces `outer` by `inner` rows, each of `columns` contiguous elements, to one row.
void reduce_columns(Reduction reduction, const float *src, StridedCount outer, StridedCount inner,
                    Index columns, double *results);

// Integer reductions and products, whose accumulators have the type Accumulator<T>.
/// Reduces `length` contiguous elements into `accumulator`.
void reduce_row_generic(ops::Reduce::Operation operation, DataType type, const void *src, Index length,
                        void *accumulator);

/// Reduces `rows`, each of `columns` contiguous elements, into one row of `accumulators`.
void reduce_columns_generic(ops::Reduce::Operation operation, DataType type, const void *src,
                            StridedCount rows, Index columns, void *accumulators);

/// Softmax along each of at most `max_reduced_columns` contiguous rows. `dst` may be `src`.
void run_softmax_rows(float beta, const float *src, Index src_stride, float *dst, Index dst_stride,
                      Index length, Index rows, bool is_logarithm = false);

/// Softmax along each of at most `max_reduced_columns` adjacent columns. `dst` may be `src`.
void run_softmax_columns(float beta, const float *src, Index src_stride, float *dst, Index dst_stride,
                         Index length, Index columns, bool is_logarithm = false);
} // namespace arm_compute::cpu
