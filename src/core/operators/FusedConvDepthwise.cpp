#include "src/core/operators/FusedConvDepthwise.h"

namespace arm_compute::ops
{
namespace
{
/// For the first convolution, counting the other work on each of its outputs as `epilogue_cost`
/// multiply-adds. On an H200, the fused and separate kernels take equal time at about this many.
constexpr double max_multiply_adds = 100e6;
constexpr Index  epilogue_cost     = 32;
/// With a larger K, split-K is faster.
constexpr Index max_k = 512;

/// The index that the second convolution's image would have if it were an input.
constexpr std::size_t depthwise_input_offset = FusedConvDepthwise::filters_input - 1;
} // namespace

Result<DataType> FusedConvDepthwise::infer_types(const TensorDesc &input, const TensorDesc &weights,
                                                 const TensorDesc *first_biases, const TensorDesc &filters,
                                                 const TensorDesc *second_biases) const
{
    TIDEPOOL_TRY(first.infer_types(input, weights, first_biases, nullptr));
    return second.infer_types(input, filters, second_biases);
}

Result<Dims> FusedConvDepthwise::infer_shapes(const TensorDesc &input, const TensorDesc &weights,
                                              const TensorDesc *first_biases, const TensorDesc &filters,
                                              const TensorDesc *second_biases) const
{
    TIDEPOOL_ASSIGN_OR_RETURN(const Dims intermediate_shape,
                              first.infer_shapes(input, weights, first_biases, nullptr));
    TIDEPOOL_ASSIGN_OR_RETURN(
        const Dims output,
        second.infer_shapes(make_dense(input.type, intermediate_shape), filters, second_biases));

    const Index k             = weights.shape.slice(1, 4).product();
    auto        multiply_adds = static_cast<double>(k + epilogue_cost);
    std::ranges::for_each(intermediate_shape,
                          [&](Index extent) { multiply_adds *= static_cast<double>(extent); });
    if (multiply_adds == 0 || multiply_adds > max_multiply_adds || k > max_k ||
        std::max(second.window.y.get_dilated_size(filters.shape[-2]),
                 second.window.x.get_dilated_size(filters.shape[-1])) > max_window_size)
    {
        return make_unprofitable_error();
    }
    return output;
}

StrideConstraint FusedConvDepthwise::get_stride_constraint(std::size_t operand) const
{
    return operand < filters_input ? first.get_stride_constraint(operand)
                                   : second.get_stride_constraint(operand - depthwise_input_offset);
}

Dims FusedConvDepthwise::get_intermediate_shape(TensorDescs operands) const
{
    const Dims &weights = operands[weights_input].shape;
    return *first.window.infer_output_shape(operands[image_input], weights[0], weights[height_axis],
                                            weights[width_axis]);
}

double FusedConvDepthwise::count_flops_per_output(TensorDescs operands) const
{
    const double pixels = static_cast<double>(get_intermediate_shape(operands).product()) /
                          static_cast<double>(operands.back().element_count());
    return pixels * first.count_flops_per_output(operands) +
           second.count_flops_per_output(operands.subspan(depthwise_input_offset));
}
} // namespace arm_compute::ops
