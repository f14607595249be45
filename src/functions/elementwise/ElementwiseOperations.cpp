#include "arm_compute/runtime/functions/ElementwiseOperations.h"
#include "arm_compute/runtime/functions/PReluLayer.h"
#include "src/functions/Call.h"
#include "src/functions/composite/CompositeBuilder.h"

namespace arm_compute::functions
{
namespace
{
Result<CompositeOp> build_binary(const ops::Arithmetic &arithmetic, ArgumentInfos arguments)
{
    using enum DataType;
    CompositeBuilder builder(arguments, CompositeBuilder::InPlace::Always);
    switch (arithmetic.operation)
    {
        case ops::Arithmetic::Operation::Divide:
        case ops::Arithmetic::Operation::Power:
            builder.require_types({F32, F16});
            break;
        case ops::Arithmetic::Operation::PRelu:
            builder.require_types({F32, F16, QASYMM8, QASYMM8_SIGNED});
            break;
        default:
            builder.require_types({F32, F16, QASYMM8, QASYMM8_SIGNED, S16, S32});
    }
    builder.require_float_or_quantized(arithmetic.activation);

    const DataType type = arguments.front().operand.type;
    if (type == S16 || type == S32)
    {
        builder.add_node(ops::IntegerBinary{arithmetic.operation, type},
                         {builder.read_as(0, type), builder.read_as(1, type)});
        return builder.finish();
    }
    const bool is_min_or_max = arithmetic.operation == ops::Arithmetic::Operation::Minimum ||
                               arithmetic.operation == ops::Arithmetic::Operation::Maximum;
    if (is_min_or_max && !arithmetic.activation.enabled() && builder.are_quantized_alike(arguments.size()))
    {
        builder.add_node(arithmetic, {builder.read_storage(0), builder.read_storage(1)});
        return builder.finish_copying(2);
    }
    if (builder.get_status() && is_data_type_quantized(type))
    {
        return build_quantized(arithmetic, arguments);
    }
    builder.add_node(arithmetic, {builder.read_as(0, type), builder.read_as(1, type)});
    return builder.finish();
}

template <typename Backend>
Call<CompositeOp> make_binary_call(BinaryFunction function, Argument input1, Argument input2, Argument output,
                                   const ActivationLayerInfo &act_info)
{
    using enum ops::Arithmetic::Operation;
    // In the order of BinaryFunction.
    static constexpr std::pair<const char *, ops::Arithmetic::Operation> function_infos[] = {
        {"ElementwiseMax", Maximum},
        {"ElementwiseMin", Minimum},
        {"ElementwiseSquaredDiff", SquaredDifference},
        {std::is_same_v<Backend, Cpu> ? "ElementwiseDivision" : "ArithmeticDivision", Divide},
        {"ElementwisePower", Power}};
    const auto &[name, operation] = function_infos[static_cast<std::size_t>(function)];
    return make_composite_call(
        name, {make_input("input1", input1), make_input("input2", input2), make_output("output", output)},
        std::bind_front(build_binary, ops::Arithmetic{operation, act_info}));
}

Call<CompositeOp> make_prelu_call(Argument input, Argument alpha, Argument output)
{
    return make_composite_call(
        "PReluLayer", {make_input("input", input), make_input("alpha", alpha), make_output("output", output)},
        std::bind_front(build_binary, ops::Arithmetic{ops::Arithmetic::Operation::PRelu}));
}
} // namespace

template <typename Backend, BinaryFunction Kind>
void ElementwiseBinary<Backend, Kind>::configure(const Tensor *input1, const Tensor *input2, Tensor *output,
                                                 const ActivationLayerInfo &act_info)
{
    configure_call<Backend>(make_binary_call<Backend>(Kind, input1, input2, output, act_info));
}

template <typename Backend, BinaryFunction Kind>
Status ElementwiseBinary<Backend, Kind>::validate(const ITensorInfo *input1, const ITensorInfo *input2,
                                                  const ITensorInfo         *output,
                                                  const ActivationLayerInfo &act_info)
{
    return validate_call<Backend>(make_binary_call<Backend>(Kind, input1, input2, output, act_info));
}

TIDEPOOL_INSTANTIATE_FUNCTION(ElementwiseBinary, BinaryFunction::ElementwiseMax);
TIDEPOOL_INSTANTIATE_FUNCTION(ElementwiseBinary, BinaryFunction::ElementwiseMin);
TIDEPOOL_INSTANTIATE_FUNCTION(ElementwiseBinary, BinaryFunction::ElementwiseSquaredDiff);
TIDEPOOL_INSTANTIATE_FUNCTION(ElementwiseBinary, BinaryFunction::ElementwiseDivision);
TIDEPOOL_INSTANTIATE_FUNCTION(ElementwiseBinary, BinaryFunction::ElementwisePower);

template <typename Backend>
void PReluLayer<Backend>::configure(const Tensor *input, const Tensor *alpha, Tensor *output)
{
    configure_call<Backend>(make_prelu_call(input, alpha, output));
}

template <typename Backend>
Status PReluLayer<Backend>::validate(const ITensorInfo *input, const ITensorInfo *alpha,
                                     const ITensorInfo *output)
{
    return validate_call<Backend>(make_prelu_call(input, alpha, output));
}

TIDEPOOL_INSTANTIATE_FUNCTION(PReluLayer);
} // namespace arm_compute::functions
