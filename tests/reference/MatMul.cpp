#include "tests/reference/MatMul.h"

#include <algorithm>

#include "tests/reference/Layout.h"

namespace arm_compute::test::reference
{
Array convolve(const Array &input, const Array &weights, const Array &bias, const SlidingWindow &window)
{
    const int  filters           = weights.extent(3);
    const int  group_depth       = weights.extent(2);
    const int  filters_per_group = filters / (input.extent(channel_axis) / group_depth);
    const auto element           = [&](const Index &output)
    {
        const int filter        = output[channel_axis];
        const int first_channel = filter / filters_per_group * group_depth;
        double    sum           = bias.value_or(filter, 0);
        window.for_each_tap(input, output,
                            [&](const Tap &tap)
                            {
                                for (int depth = 0; depth < group_depth; ++depth)
                                {
                                    sum += input[{tap.x, tap.y, first_channel + depth, output[batch_axis]}] *
                                           weights[{tap.kernel_x, tap.kernel_y, depth, filter}];
                                }
                            });
        return sum;
    };
    return generate(window.get_output_shape(input, filters), element);
}

Array convolve_depthwise(const Array &input, const Array &weights, const Array &bias,
                         const SlidingWindow &window)
{
    // Each input channel is a group of its own.
    return convolve(input, reshape(weights, {weights.extent(0), weights.extent(1), 1, weights.extent(2)}),
                    bias, window);
}

Array compute_gemm(const Array &lhs, const Array &rhs)
{
    const auto element = [&](const Index &output)
    {
        Index  lhs_index = output;
        Index  rhs_index = output;
        double sum       = 0;
        for (int depth = 0; depth < lhs.extent(0); ++depth)
        {
            lhs_index[0] = depth;
            rhs_index[1] = depth;
            sum += lhs[lhs_index] * rhs[rhs_index];
        }
        return sum;
    };
    Shape shape = lhs.shape();
    shape[0]    = rhs.extent(0);
    return generate(shape, element);
}

NdArray matmul(const NdArray &lhs, const NdArray &rhs)
{
    NdArray a = lhs;
    NdArray b = rhs;
    a.shape.insert(a.shape.begin(), lhs.rank() == 1 ? 1 : 0, 1);
    b.shape.insert(b.shape.end(), rhs.rank() == 1 ? 1 : 0, 1);
    const int rank = std::max(a.rank(), b.rank());
    NdShape   shape(rank);
    for (NdArray *factor : {&a, &b})
    {
        factor->shape.insert(factor->shape.begin(), rank - factor->rank(), 1);
        std::ranges::transform(shape, factor->shape, shape.begin(), std::ranges::max);
    }
    shape[rank - 2] = a.shape[rank - 2];
    shape[rank - 1] = b.shape[rank - 1];

    const auto element = [&](const NdShape &position)
    {
        Scalar  sum  = 0;
        NdShape in_a = position;
        NdShape in_b = position;
        for (std::int64_t depth = 0; depth < a.shape.back(); ++depth)
        {
            in_a[rank - 1] = in_b[rank - 2] = depth;
            sum += a[in_a] * b[in_b];
        }
        return sum;
    };
    NdArray product = generate_nd(lhs.type, shape, element);
    product.shape.erase(product.shape.end() - (lhs.rank() == 1 ? 2 : 1),
                        product.shape.end() - (rhs.rank() == 1 ? 0 : 1));
    return product;
}
} // namespace arm_compute::test::reference
