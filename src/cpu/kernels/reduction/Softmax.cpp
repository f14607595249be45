#include "src/cpu/kernels/reduction/Reduce.h"

#include "src/cpu/kernels/layout/Copy.h"

#include "src/cpu/kernels/common/Math-inl.h"

HWY_BEFORE_NAMESPACE();
namespace arm_compute::cpu::HWY_NAMESPACE
{
namespace
{
/// The reduction whose result, when subtracted, makes every exponent non-positive.
Reduction get_extremum_reduction(float beta)
{
    return beta >= 0 ? Reduction::MaximumNumber : Reduction::MinimumNumber;
}

// Softmax has three passes: find the extremum, compute the terms, and normalize by their sum.
// `reduce(reduction, results)` reduces the terms of `count` reduction rows.
struct SoftmaxPolicy
{
    static HWY_INLINE Vector compute_term(Vector exponent) { return vector_exp(exponent); }
    static HWY_INLINE Vector normalize(Vector x, Vector normalizer) { return hn::Mul(x, normalizer); }

    template <typename Reduce>
    static HWY_INLINE void compute_normalizers(const Reduce &reduce, Index count, float *normalizers)
    {
        double term_sums[max_reduced_columns];
        reduce(Reduction::Sum, term_sums);
        std::transform(term_sums, term_sums + count, normalizers,
                       [](double sum) { return static_cast<float>(1 / sum); });
    }
};

struct LogSoftmaxPolicy
{
    static HWY_INLINE Vector compute_term(Vector exponent) { return exponent; }
    static HWY_INLINE Vector normalize(Vector x, Vector normalizer) { return hn::Sub(x, normalizer); }

    /// log1p keeps the logarithm of a probability near 1 accurate.
    template <typename Reduce>
    static HWY_INLINE void compute_normalizers(const Reduce &reduce, Index count, float *normalizers)
    {
        double exponential_sums[max_reduced_columns];
        double extremum_counts[max_reduced_columns];
        reduce(Reduction::SumOfExponentials, exponential_sums);
        reduce(Reduction::CountOfZeros, extremum_counts);
        std::transform(exponential_sums, exponential_sums + count, extremum_counts, normalizers,
                       [](double sum, double extremum_count)
                       { return static_cast<float>(sum + (extremum_count - 1)); });
        for_each_vector(count,
                        [&](Index index, auto access) HWY_ATTR
                        {
                            const Vector sum = access.load(normalizers + index);
                            access.store(keep_nan(sum, hn::Log1p(tag, sum)), normalizers + index);
                        });
    }
};

HWY_INLINE Vector compute_exponent(Vector x, Vector extremum, float beta)
{
    return hn::Mul(hn::Sub(x, extremum), splat(beta));
}

template <typename Policy>
HWY_INLINE void compute_row_softmax(float beta, const float *src, float *dst, Index length)
{
    const Vector extremum =
        splat(static_cast<float>(cpu::reduce_rows(get_extremum_reduction(beta), src, {1, 0}, length)));
    for_each_vector(length,
                    [&](Index index, auto access) HWY_ATTR
                    {
                        access.store(
                            Policy::compute_term(compute_exponent(access.load(src + index), extremum, beta)),
                            dst + index);
                    });

    float normalizer = 0;
    Policy::compute_normalizers([&](Reduction reduction, double *result)
                                { *result = cpu::reduce_rows(reduction, dst, {1, 0}, length); }, 1,
                                &normalizer);
    const Vector normalizer_vector = splat(normalizer);
    for_each_vector(
        length, [&](Index index, auto access) HWY_ATTR
        { access.store(Policy::normalize(access.load(dst + index), normalizer_vector), dst + index); });
}

template <typename Policy>
void compute_column_softmax(float beta, const float *src, Index src_stride, float *dst, Index dst_stride,
                            Index length, Index columns)
{
    double reduced[max_reduced_columns];
    float  column_values[max_reduced_columns] = {};

    cpu::reduce_columns(get_extremum_reduction(beta), src, {1, 0}, {length, src_stride}, columns, reduced);
    std::copy_n(reduced, columns, column_values);
    for (Index position = 0; position < length; ++position)
    {
        for_each_vector(columns,
                        [&](Index index, auto access) HWY_ATTR
                        {
                            const Vector x = access.load(src + position * src_stride + index);
                            access.store(
                                Policy::compute_term(compute_exponent(x, load(column_values + index), beta)),
                                dst + position * dst_stride + index);
                        });
    }

    Policy::compute_normalizers(
        [&](Reduction reduction, double *results)
        { cpu::reduce_columns(reduction, dst, {1, 0}, {length, dst_stride}, columns, results); }, columns,
        column_values);
    for (Index position = 0; position < length; ++position)
    {
        float *const row = dst + position * dst_stride;
        for_each_vector(columns,
                        [&](Index index, auto access) HWY_ATTR
                        {
                            access.store(
                                Policy::normalize(access.load(row + index), load(column_values + index)),
                                row + index);
                        });
    }
}
} // namespace

void run_softmax_columns(float beta, const float *src, Index src_stride, float *dst, Index dst_stride,
                         Index length, Index columns, bool is_logarithm)
{
    (is_logarithm
         ? compute_column_softmax<LogSoftmaxPolicy>
         : compute_column_softmax<SoftmaxPolicy>)(beta, src, src_stride, dst, dst_stride, length, columns);
}

void run_softmax_rows(float beta, const float *src, Index src_stride, float *dst, Index dst_stride,
                      Index length, Index rows, bool is_logarithm)
{
    // For short rows, a horizontal reduction costs more than transposing them into columns.
    constexpr Index max_short_row_length = 48;
    if (length > max_short_row_length)
    {
        for (Index row = 0; row < rows; ++row)
        {
            const float *const src_row = src + row * src_stride;
            if (is_logarithm)
            {
                compute_row_softmax<LogSoftmaxPolicy>(beta, src_row, dst + row * dst_stride, length);
            }
            else
            {
                compute_row_softmax<SoftmaxPolicy>(beta, src_row, dst + row * dst_stride, length);
            }
        }
        return;
    }
    float tile[max_short_row_length * max_reduced_columns];
    cpu::copy_block(sizeof(float), length, rows, src, {1, src_stride}, tile, {max_reduced_columns, 1});
    run_softmax_columns(beta, tile, max_reduced_columns, tile, max_reduced_columns, length, rows,
                        is_logarithm);
    cpu::copy_block(sizeof(float), rows, length, tile, {1, max_reduced_columns}, dst, {dst_stride, 1});
}
} // namespace arm_compute::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

TIDEPOOL_EXPORT_KERNEL(void, run_softmax_rows,
                       (float beta, const float *src, Index src_stride, float *dst, Index dst_stride,
                        Index length, Index rows, bool is_logarithm),
                       (beta, src, src_stride, dst, dst_stride, length, rows, is_logarithm));
TIDEPOOL_EXPORT_KERNEL(void, run_softmax_columns,
                       (float beta, const float *src, Index src_stride, float *dst, Index dst_stride,
                        Index length, Index columns, bool is_logarithm),
                       (beta, src, src_stride, dst, dst_stride, length, columns, is_logarithm));
