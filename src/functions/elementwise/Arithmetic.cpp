#include "arm_compute/runtime/functions/ArithmeticAddition.h"
#include "arm_compute/runtime/functions/ArithmeticSubtraction.h"
#include "arm_compute/runtime/functions/PixelWiseMultiplication.h"
#include "src/core/operators/Elementwise.h"
#include "src/functions/Call.h"
#include "src/functions/composite/CompositeBuilder.h"

namespace arm_compute::functions
{
namespace
{
/// A U8 input is promoted to S16 beside an S16 one. U8 inputs may have an S16 output.
Result<CompositeOp> build_integer_arithmetic(ops::IntegerBinary         integer_op,
                                             const ActivationLayerInfo &activation, ArgumentInfos arguments)
{
    using enum DataType;
    const DataType type1      = arguments[0].operand.type;
    const DataType type2      = arguments[1].operand.type;
    const bool     is_mixed   = (type1 == U8 && type2 == S16) || (type1 == S16 && type2 == U8);
    const DataType input_type = is_mixed ? S16 : type1;
    integer_op.type           = input_type == U8 && arguments.back().operand.type == S16 ? S16 : input_type;

    CompositeBuilder builder(arguments, CompositeBuilder::InPlace::Always);
    if (!is_mixed)
    {
        builder.require_types({U8, S16, S32});
    }
    builder.require_float_or_quantized(activation);
    builder.add_node(integer_op, {builder.read_values(0, input_type), builder.read_values(1, input_type)});
    return builder.finish_bits(integer_op.type);
}

Call<ops::Arithmetic> make_arithmetic_call(const char *name, ops::Arithmetic attributes, ConvertPolicy policy,
                                           Argument input1, Argument input2, Argument output,
                                           RoundingPolicy rounding = RoundingPolicy::TO_ZERO)
{
    attributes.is_float_only = true;
    Call<ops::Arithmetic> result{
        name,
        attributes,
        {make_input("input1", input1), make_input("input2", input2), make_output("output", output)}};
    if (const DataType type = input1.type();
        type == DataType::U8 || type == DataType::S16 || type == DataType::S32)
    {
        const ops::IntegerBinary integer_op{attributes.operation, type, policy == ConvertPolicy::SATURATE,
                                            attributes.scale, rounding};
        result.build_composite = std::bind_front(build_integer_arithmetic, integer_op, attributes.activation);
    }
    return result;
}
} // namespace

template <typename Backend>
void ArithmeticAddition<Backend>::configure(const Tensor *input1, const Tensor *input2, Tensor *output,
                                            ConvertPolicy policy, const ActivationLayerInfo &act_info)
{
    configure_call<Backend>(make_arithmetic_call(
        "ArithmeticAddition", {ops::Arithmetic::Operation::Add, act_info}, policy, input1, input2, output));
}

template <typename Backend>
Status ArithmeticAddition<Backend>::validate(const ITensorInfo *input1, const ITensorInfo *input2,
                                             const ITensorInfo *output, ConvertPolicy policy,
                                             const ActivationLayerInfo &act_info)
{
    return validate_call<Backend>(make_arithmetic_call(
        "ArithmeticAddition", {ops::Arithmetic::Operation::Add, act_info}, policy, input1, input2, output));
}

TIDEPOOL_INSTANTIATE_FUNCTION(ArithmeticAddition);

template <typename Backend>
void ArithmeticSubtraction<Backend>::configure(const Tensor *input1, const Tensor *input2, Tensor *output,
                                               ConvertPolicy policy, const ActivationLayerInfo &act_info)
{
    configure_call<Backend>(make_arithmetic_call("ArithmeticSubtraction",
                                                 {ops::Arithmetic::Operation::Subtract, act_info}, policy,
                                                 input1, input2, output));
}

template <typename Backend>
Status ArithmeticSubtraction<Backend>::validate(const ITensorInfo *input1, const ITensorInfo *input2,
                                                const ITensorInfo *output, ConvertPolicy policy,
                                                const ActivationLayerInfo &act_info)
{
    return validate_call<Backend>(make_arithmetic_call("ArithmeticSubtraction",
                                                       {ops::Arithmetic::Operation::Subtract, act_info},
                                                       policy, input1, input2, output));
}

TIDEPOOL_INSTANTIATE_FUNCTION(ArithmeticSubtraction);

template <typename Backend>
void PixelWiseMultiplication<Backend>::configure(const Tensor *input1, const Tensor *input2, Tensor *output,
                                                 float scale, ConvertPolicy overflow_policy,
                                                 RoundingPolicy             rounding_policy,
                                                 const ActivationLayerInfo &act_info)
{
    configure_call<Backend>(make_arithmetic_call("PixelWiseMultiplication",
                                                 {ops::Arithmetic::Operation::Multiply, act_info, scale},
                                                 overflow_policy, input1, input2, output, rounding_policy));
}

template <typename Backend>
Status PixelWiseMultiplication<Backend>::validate(const ITensorInfo *input1, const ITensorInfo *input2,
                                                  const ITensorInfo *output, float scale,
                                                  ConvertPolicy              overflow_policy,
                                                  RoundingPolicy             rounding_policy,
                                                  const ActivationLayerInfo &act_info)
{
    return validate_call<Backend>(make_arithmetic_call(
        "PixelWiseMultiplication", {ops::Arithmetic::Operation::Multiply, act_info, scale}, overflow_policy,
        input1, input2, output, rounding_policy));
}

TIDEPOOL_INSTANTIATE_FUNCTION(PixelWiseMultiplication);
} // namespace arm_compute::functions
