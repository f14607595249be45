#include "arm_compute/runtime/functions/SoftmaxLayer.h"

#include "src/core/operators/Normalization.h"
#include "src/functions/Call.h"
#include "src/functions/composite/CompositeBuilder.h"

namespace arm_compute::functions
{
namespace
{
Call<ops::Softmax> make_softmax_call(Phase phase, Argument input, Argument output, float beta,
                                     std::int32_t axis)
{
    const Result<int> axis_index = resolve_function_axis(axis, input.get_rank_or(phase, MAX_DIMS));
    return {"SoftmaxLayer",
            {axis_index.value_or(0), beta},
            {make_input("input", input), make_output("output", output)},
            get_status(axis_index)};
}

Result<CompositeOp> build_log_softmax(const ops::Softmax &float_op, ArgumentInfos arguments)
{
    using enum DataType;
    const DataType type = arguments.front().operand.type;
    if (arguments.back().needs_quantization && is_data_type_quantized(type))
    {
        arguments.back() = {
            arguments.back().name, {type}, {1.0f / 16, type == QASYMM8 ? UINT8_MAX : INT8_MAX}};
    }
    CompositeBuilder builder(arguments, CompositeBuilder::InPlace::Always);
    builder.require_types({F32, F16, QASYMM8, QASYMM8_SIGNED});
    builder.add_node(float_op,
                     {is_data_type_quantized(type) ? builder.read_values(0) : builder.read_as(0, type)});
    return builder.finish();
}

Call<CompositeOp> make_log_softmax_call(Phase phase, Argument input, Argument output, float beta,
                                        std::int32_t axis)
{
    Call<ops::Softmax> call      = make_softmax_call(phase, input, output, beta, axis);
    call.attributes.is_logarithm = true;
    return make_composite_call("LogSoftmaxLayer", call.parameters,
                               std::bind_front(build_log_softmax, call.attributes), call.options);
}
} // namespace

template <typename Backend>
void SoftmaxLayer<Backend>::configure(const Tensor *input, Tensor *output, float beta, std::int32_t axis)
{
    configure_call<Backend>(bind_call(make_softmax_call, input, output, beta, axis));
}

template <typename Backend>
Status SoftmaxLayer<Backend>::validate(const ITensorInfo *input, const ITensorInfo *output, float beta,
                                       std::int32_t axis)
{
    return validate_call<Backend>(bind_call(make_softmax_call, input, output, beta, axis));
}

TIDEPOOL_INSTANTIATE_FUNCTION(SoftmaxLayer);

template <typename Backend>
void LogSoftmaxLayer<Backend>::configure(const Tensor *input, Tensor *output, float beta, std::int32_t axis)
{
    configure_call<Backend>(bind_call(make_log_softmax_call, input, output, beta, axis));
}

template <typename Backend>
Status LogSoftmaxLayer<Backend>::validate(const ITensorInfo *input, const ITensorInfo *output, float beta,
                                          std::int32_t axis)
{
    return validate_call<Backend>(bind_call(make_log_softmax_call, input, output, beta, axis));
}

TIDEPOOL_INSTANTIATE_FUNCTION(LogSoftmaxLayer);
} // namespace arm_compute::functions
