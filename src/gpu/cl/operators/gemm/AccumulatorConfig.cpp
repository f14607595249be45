#include "src/gpu/cl/operators/gemm/AccumulatorConfig.h"

#include "src/gpu/cl/Arguments.h"

namespace arm_compute::gpu
{
void AccumulatorConfig::set_operands(TensorDescs operands)
{
    if (!is_integer())
    {
        return;
    }
    const auto make_channel_values = [&](std::size_t input)
    {
        const TensorDesc &values = operands[input];
        return ChannelValues{get_kernel_type(values.type), values.rank() > 0 ? get_stride(values, 0) : 0};
    };
    _arguments = {get_kernel_type(operands[ops::image_input].type),
                  get_kernel_type(operands[ops::weights_input].type),
                  get_kernel_type(operands.back().type),
                  make_channel_values(ops::biases_input),
                  make_channel_values(ops::input_zero_point_input),
                  make_channel_values(ops::weight_zero_points_input),
                  make_channel_values(ops::multipliers_input),
                  make_channel_values(ops::output_zero_point_input),
                  _bounds.min,
                  _bounds.max};
}

AccumulatorConfig::Arguments AccumulatorConfig::get_arguments(Views views) const
{
    if (!is_integer())
    {
        return std::nullopt;
    }
    return std::tuple(_arguments, views.first(ops::integer_input_count).subspan(ops::biases_input));
}
} // namespace arm_compute::gpu
