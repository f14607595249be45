#include "arm_compute/runtime/functions/Scale.h"

#include "src/core/operators/Resize.h"
#include "src/functions/Call.h"
#include "src/functions/composite/CompositeBuilder.h"

namespace arm_compute::functions
{
namespace
{

/// 8-bit integers are treated as quantized with a scale of 1. Wider integers are converted to floats.
Result<CompositeOp> build_integer_scale(const ops::Resize &float_op, ArgumentInfos arguments)
{
    const DataType   type = arguments.front().operand.type;
    CompositeBuilder builder(arguments);
    if (type == DataType::S16)
    {
        const ValueId scaled = builder.add_node(float_op, {builder.read_values(0, DataType::F32)});
        builder.add_node(ops::Unary{ops::Unary::Operation::Round}, {scaled});
    }
    else
    {
        builder.add_node(ops::make_quantized_op(float_op, {type}, {type}), {builder.read_as(0, type)});
    }
    return builder.finish_as(type);
}

Call<ops::Resize> make_call(Argument input, Argument output, const ScaleKernelInfo &info)
{
    const AxisMapping mapping = image(info.data_layout, input);
    const auto        border  = info.border_mode == BorderMode::CONSTANT
                                    ? std::optional(info.constant_border_value.get<float>())
                                    : std::nullopt;
    Call<ops::Resize> result{
        "Scale",
        {info.interpolation_policy, info.sampling_policy, info.align_corners, border, *mapping.layout},
        {make_input("input", input, mapping), make_output("output", output, mapping)}};
    if (const DataType type = input.type();
        type == DataType::U8 || type == DataType::S8 || type == DataType::S16)
    {
        result.build_composite = std::bind_front(build_integer_scale, result.attributes);
    }
    return result;
}
} // namespace

template <typename Backend>
void Scale<Backend>::configure(const Tensor *input, Tensor *output, const ScaleKernelInfo &info)
{
    configure_call<Backend>(make_call(input, output, info));
}

template <typename Backend>
Status Scale<Backend>::validate(const ITensorInfo *input, const ITensorInfo *output,
                                const ScaleKernelInfo &info)
{
    return validate_call<Backend>(make_call(input, output, info));
}

TIDEPOOL_INSTANTIATE_FUNCTION(Scale);
} // namespace arm_compute::functions
