#include "src/cpu/kernels/reduction/Moments.h"

#include "src/cpu/kernels/common/Simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace arm_compute::cpu::HWY_NAMESPACE
{
namespace
{

/// Independent accumulators, to hide the latency of addition.
constexpr Index moment_accumulator_count = 4;

/// Rows per block, few enough that memory is read almost sequentially.
constexpr Index block_rows = 16;

HWY_INLINE void accumulate_moments(const float *src, DoubleVector &sum, DoubleVector &squares)
{
    const DoubleVector value = hn::PromoteTo(double_tag, hn::LoadU(hn::Rebind<float, DoubleTag>(), src));
    sum                      = hn::Add(sum, value);
    squares                  = hn::MulAdd(value, value, squares);
}

HWY_INLINE Moments make_moments(double value)
{
    return {value, value * value};
}

HWY_INLINE double sum_partials(const DoubleVector (&partials)[moment_accumulator_count])
{
    return hn::GetLane(hn::SumOfLanes(
        double_tag, hn::Add(hn::Add(partials[0], partials[1]), hn::Add(partials[2], partials[3]))));
}
} // namespace

Moments compute_row_moments(const float *src, Index length)
{
    const DoubleVector zero                                   = hn::Zero(double_tag);
    DoubleVector       accumulators[moment_accumulator_count] = {zero, zero, zero, zero};
    DoubleVector       squares[moment_accumulator_count]      = {zero, zero, zero, zero};
    Index              index                                  = 0;
    for (; index + moment_accumulator_count * double_lanes <= length;
         index += moment_accumulator_count * double_lanes)
    {
        TIDEPOOL_UNROLL
        for (Index unrolled = 0; unrolled < moment_accumulator_count; ++unrolled)
        {
            accumulate_moments(src + index + unrolled * double_lanes, accumulators[unrolled],
                               squares[unrolled]);
        }
    }
    for (; index + double_lanes <= length; index += double_lanes)
    {
        accumulate_moments(src + index, accumulators[0], squares[0]);
    }
    Moments moments{sum_partials(accumulators), sum_partials(squares)};
    for (; index < length; ++index)
    {
        moments += make_moments(src[index]);
    }
    return moments;
}

void accumulate_column_moments(const float *src, StridedCount rows, Index columns, Moments *moments)
{
    HWY_ALIGN double accumulators[max_reduced_columns] = {};
    HWY_ALIGN double squares[max_reduced_columns]      = {};
    const Index      vector_columns                    = columns - columns % double_lanes;
    for (Index block = 0; block < rows.count; block += block_rows)
    {
        const Index end = std::min(block + block_rows, rows.count);
        for (Index column = 0; column < vector_columns; column += double_lanes)
        {
            DoubleVector sum    = hn::Load(double_tag, accumulators + column);
            DoubleVector square = hn::Load(double_tag, squares + column);
            for (Index row = block; row < end; ++row)
            {
                accumulate_moments(src + row * rows.stride + column, sum, square);
            }
            hn::Store(sum, double_tag, accumulators + column);
            hn::Store(square, double_tag, squares + column);
        }
        for (Index column = vector_columns; column < columns; ++column)
        {
            for (Index row = block; row < end; ++row)
            {
                moments[column] += make_moments(src[row * rows.stride + column]);
            }
        }
    }
    for (Index column = 0; column < vector_columns; ++column)
    {
        moments[column] += {accumulators[column], squares[column]};
    }
}

void standardize_row(Standardization standardization, const float *src, const float *scale, const float *bias,
                     float *dst, Index length)
{
    const auto compute = [=](Index index, auto access) HWY_ATTR
    {
        const Vector standardized = hn::MulAdd(hn::Sub(access.load(src + index), splat(standardization.mean)),
                                               splat(standardization.factor), splat(standardization.shift));
        access.store(hn::MulAdd(standardized, scale != nullptr ? access.load(scale + index) : splat(1),
                                bias != nullptr ? access.load(bias + index) : splat(0)),
                     dst + index);
    };
    for_each_vector(length, compute);
}
} // namespace arm_compute::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

TIDEPOOL_EXPORT_KERNEL(Moments, compute_row_moments, (const float *src, Index length), (src, length));
TIDEPOOL_EXPORT_KERNEL(void, accumulate_column_moments,
                       (const float *src, StridedCount rows, Index columns, Moments *moments),
                       (src, rows, columns, moments));
TIDEPOOL_EXPORT_KERNEL(void, standardize_row,
                       (Standardization standardization, const float *src, const float *scale,
                        const float *bias, float *dst, Index length),
                       (standardization, src, scale, bias, dst, length));
