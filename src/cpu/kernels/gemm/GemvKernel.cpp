#include "src/cpu/kernels/gemm/GemmKernel.h"

#include "src/cpu/kernels/common/Simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace arm_compute::cpu::HWY_NAMESPACE
{
namespace
{
/// Each lane accumulates at most 512 products from zero, like a K block of the GEMM.
constexpr Index max_block_length = 512 * lanes;

template <int Rows, typename T>
void compute_dot_products(const float *vector, const T *matrix, Index row_stride, Index length,
                          float *results)
{
    float row_results[Rows] = {};
    for (Index start = 0; start < length; start += max_block_length)
    {
        Vector accumulators[Rows];
        TIDEPOOL_UNROLL
        for (Vector &accumulator : accumulators)
        {
            accumulator = splat(0);
        }
        const auto accumulate = [&](Index index, auto access) HWY_ATTR
        {
            const Vector values = access.load(vector + start + index);
            TIDEPOOL_UNROLL
            for (int row = 0; row < Rows; ++row)
            {
                accumulators[row] = hn::MulAdd(values, access.load(matrix + row * row_stride + start + index),
                                               accumulators[row]);
            }
        };
        for_each_vector(std::min(max_block_length, length - start), accumulate);
        TIDEPOOL_UNROLL
        for (int row = 0; row < Rows; ++row)
        {
            row_results[row] += sum_lanes(accumulators[row]);
        }
    }
    std::copy_n(row_results, Rows, results);
}

template <typename T>
void compute_gemv(const float *vector, const T *matrix, Index row_stride, Index count, Index length,
                  float *results)
{
    // The number of streams that the hardware prefetcher follows well.
    constexpr int rows_per_group = 4;
    Index         row            = 0;
    for (; row + rows_per_group <= count; row += rows_per_group)
    {
        compute_dot_products<rows_per_group>(vector, matrix + row * row_stride, row_stride, length,
                                             results + row);
    }
    for (; row < count; ++row)
    {
        compute_dot_products<1>(vector, matrix + row * row_stride, row_stride, length, results + row);
    }
}
} // namespace

void run_gemv_kernel(const float *vector, DataType type, const void *matrix, Index row_stride, Index count,
                     Index length, float *results)
{
    if (type == DataType::F16)
    {
        return compute_gemv(vector, static_cast<const half *>(matrix), row_stride, count, length, results);
    }
    compute_gemv(vector, static_cast<const float *>(matrix), row_stride, count, length, results);
}
} // namespace arm_compute::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

TIDEPOOL_EXPORT_KERNEL(void, run_gemv_kernel,
                       (const float *vector, DataType type, const void *matrix, Index row_stride, Index count,
                        Index length, float *results),
                       (vector, type, matrix, row_stride, count, length, results));
