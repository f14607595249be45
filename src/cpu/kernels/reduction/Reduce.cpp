#include "src/cpu/kernels/reduction/Reduce.h"

#include <limits>

#include "src/cpu/kernels/common/Math-inl.h"
#include "src/cpu/kernels/common/Simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace arm_compute::cpu::HWY_NAMESPACE
{
namespace
{
/// Values per float accumulator. This bounds its relative error by about 4e-6.
constexpr Index max_float_terms = 128;

/// Independent accumulators, to hide the latency of addition.
constexpr Index accumulator_count = 4;

/// The longest row into which short dense rows are merged.
constexpr Index max_merged_columns = 3 * accumulator_count * lanes;

template <Reduction Kind>
struct Reducer
{
    static constexpr float infinity = std::numeric_limits<float>::infinity();
    static constexpr float identity = is_maximum_reduction(Kind)   ? -infinity
                                      : is_minimum_reduction(Kind) ? infinity
                                                                   : 0;
    /// An input value that does not change the result.
    static constexpr float neutral =
        Kind == Reduction::SumOfExponentials || Kind == Reduction::CountOfZeros ? -infinity : identity;

    static HWY_INLINE Vector merge(Vector lhs, Vector rhs)
    {
        return Kind == Reduction::Maximum         ? compute_maximum(lhs, rhs)
               : Kind == Reduction::Minimum       ? compute_minimum(lhs, rhs)
               : Kind == Reduction::MaximumNumber ? clamp_below(lhs, rhs)
               : Kind == Reduction::MinimumNumber ? clamp_above(lhs, rhs)
                                                  : hn::Add(lhs, rhs);
    }

    static HWY_INLINE double merge(double lhs, double rhs) { return merge_partial_results(Kind, lhs, rhs); }

    static HWY_INLINE Vector add(Vector accumulator, Vector value)
    {
        return Kind == Reduction::SumOfSquares ? hn::MulAdd(value, value, accumulator)
               : Kind == Reduction::SumOfExponentials
                   ? hn::Add(accumulator, hn::IfThenZeroElse(hn::Eq(value, splat(0)), vector_exp(value)))
               : Kind == Reduction::CountOfZeros
                   ? hn::Add(accumulator, hn::IfThenElseZero(hn::Eq(value, splat(0)), splat(1)))
                   : merge(accumulator, value);
    }

    static HWY_INLINE float reduce_lanes(Vector value)
    {
        if ((Kind == Reduction::Maximum || Kind == Reduction::Minimum) &&
            !hn::AllFalse(tag, hn::IsNaN(value)))
        {
            return std::numeric_limits<float>::quiet_NaN();
        }
        return hn::GetLane(is_maximum_reduction(Kind)   ? hn::MaxOfLanes(tag, value)
                           : is_minimum_reduction(Kind) ? hn::MinOfLanes(tag, value)
                                                        : hn::SumOfLanes(tag, value));
    }

    static double reduce_all(const float *src, StridedCount rows, Index length)
    {
        double result = identity;
        for (Index row = 0; row < rows.count; ++row)
        {
            for (Index start = 0; start < length; start += max_float_terms * accumulator_count * lanes)
            {
                result = merge(result,
                               reduce_lanes(reduce_chunk(
                                   src + row * rows.stride + start,
                                   std::min(length - start, max_float_terms * accumulator_count * lanes))));
            }
        }
        return result;
    }

    static HWY_INLINE Vector reduce_chunk(const float *src, Index length)
    {
        Vector accumulators[accumulator_count] = {splat(identity), splat(identity), splat(identity),
                                                  splat(identity)};
        Index  index                           = 0;
        for (; index + accumulator_count * lanes <= length; index += accumulator_count * lanes)
        {
            TIDEPOOL_UNROLL
            for (Index unrolled = 0; unrolled < accumulator_count; ++unrolled)
            {
                accumulators[unrolled] = add(accumulators[unrolled], load(src + index + unrolled * lanes));
            }
        }
        for_each_vector(
            length - index, [&](Index rest, auto access) HWY_ATTR
            { accumulators[0] = add(accumulators[0], access.load_or(src + index + rest, splat(neutral))); });
        return merge(merge(accumulators[0], accumulators[1]), merge(accumulators[2], accumulators[3]));
    }

    static void reduce_vertically(const float *src, StridedCount outer, StridedCount inner, Index columns,
                                  double *results)
    {
        std::fill_n(results, columns, identity);
        // Short dense rows are read several at a time, to fill the vectors.
        const Index merged_rows = inner.stride == columns && columns > 0 ? max_merged_columns / columns : 1;
        if (merged_rows > 1 && inner.count >= max_float_terms)
        {
            double      partials[max_merged_columns];
            const Index groups = inner.count / merged_rows;
            std::fill_n(partials, merged_rows * columns, identity);
            accumulate_columns(src, outer, {groups, merged_rows * columns}, merged_rows * columns, partials);
            for (Index index = 0; index < merged_rows * columns; ++index)
            {
                results[index % columns] = merge(results[index % columns], partials[index]);
            }
            src += groups * merged_rows * columns;
            inner.count -= groups * merged_rows;
        }
        accumulate_columns(src, outer, inner, columns, results);
    }

    static HWY_NOINLINE void accumulate_columns(const float *src, StridedCount outer, StridedCount inner,
                                                Index columns, double *results)
    {
        for (Index row = 0; row < outer.count; ++row)
        {
            for (Index start = 0; start < inner.count; start += max_float_terms)
            {
                const float *const chunk = src + row * outer.stride + start * inner.stride;
                const StridedCount rows{std::min(inner.count - start, max_float_terms), inner.stride};
                float              partial[std::max(max_merged_columns, max_reduced_columns)];
                Index              column = 0;
                for (; column + accumulator_count * lanes <= columns; column += accumulator_count * lanes)
                {
                    reduce_column_vectors<accumulator_count>(chunk + column, rows, FullVector{},
                                                             partial + column);
                }
                for_each_vector(columns - column,
                                [&](Index rest, auto access) HWY_ATTR
                                {
                                    reduce_column_vectors<1>(chunk + column + rest, rows, access,
                                                             partial + column + rest);
                                });
                for (column = 0; column < columns; ++column)
                {
                    results[column] = merge(results[column], partial[column]);
                }
            }
        }
    }

    template <Index Vectors, typename Access>
    static HWY_INLINE void reduce_column_vectors(const float *src, StridedCount rows, Access access,
                                                 float *dst)
    {
        Vector accumulators[Vectors];
        TIDEPOOL_UNROLL
        for (Vector &accumulator : accumulators)
        {
            accumulator = splat(identity);
        }
        for (Index row = 0; row < rows.count; ++row)
        {
            TIDEPOOL_UNROLL
            for (Index vector = 0; vector < Vectors; ++vector)
            {
                accumulators[vector] =
                    add(accumulators[vector], access.load(src + row * rows.stride + vector * lanes));
            }
        }
        TIDEPOOL_UNROLL
        for (Index vector = 0; vector < Vectors; ++vector)
        {
            store(accumulators[vector], dst + vector * lanes);
        }
    }
};

template <typename Callback>
auto dispatch_reducer(Reduction reduction, const Callback &callback)
{
    switch (reduction)
    {
        case Reduction::Maximum:
            return callback(Reducer<Reduction::Maximum>{});
        case Reduction::Minimum:
            return callback(Reducer<Reduction::Minimum>{});
        case Reduction::MaximumNumber:
            return callback(Reducer<Reduction::MaximumNumber>{});
        case Reduction::MinimumNumber:
            return callback(Reducer<Reduction::MinimumNumber>{});
        case Reduction::Sum:
            return callback(Reducer<Reduction::Sum>{});
        case Reduction::SumOfExponentials:
            return callback(Reducer<Reduction::SumOfExponentials>{});
        case Reduction::CountOfZeros:
            return callback(Reducer<Reduction::CountOfZeros>{});
        default:
            return callback(Reducer<Reduction::SumOfSquares>{});
    }
}
} // namespace

double reduce_rows(Reduction reduction, const float *src, StridedCount rows, Index length)
{
    return dispatch_reducer(reduction,
                            [&](auto reducer) HWY_ATTR { return reducer.reduce_all(src, rows, length); });
}

void reduce_columns(Reduction reduction, const float *src, StridedCount outer, StridedCount inner,
                    Index columns, double *results)
{
    dispatch_reducer(reduction, [&](auto reducer) HWY_ATTR
                     { reducer.reduce_vertically(src, outer, inner, columns, results); });
}
} // namespace arm_compute::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

TIDEPOOL_EXPORT_KERNEL(double, reduce_rows,
                       (Reduction reduction, const float *src, StridedCount rows, Index length),
                       (reduction, src, rows, length));
TIDEPOOL_EXPORT_KERNEL(void, reduce_columns,
                       (Reduction reduction, const float *src, StridedCount outer, StridedCount inner,
                        Index columns, double *results),
                       (reduction, src, outer, inner, columns, results));
