#include "arm_compute/runtime/functions/ElementwiseUnaryLayer.h"
#include "src/functions/Call.h"
#include "src/functions/composite/CompositeBuilder.h"

#include <cmath>

namespace arm_compute::functions
{
namespace
{
struct UnaryFunctionInfo
{
    const char           *name;
    ops::Unary::Operation operation;
    /// Fills the lookup table for quantized tensors.
    double (*reference)(double);
};

Result<CompositeOp> build_unary(const UnaryFunctionInfo &function_info, ArgumentInfos arguments)
{
    using enum DataType;
    CompositeBuilder builder(arguments, CompositeBuilder::InPlace::Always);
    if (function_info.operation == ops::Unary::Operation::Negate ||
        function_info.operation == ops::Unary::Operation::Absolute)
    {
        builder.require_types({F32, F16, QASYMM8, QASYMM8_SIGNED, S32});
    }
    else
    {
        builder.require_types({F32, F16, QASYMM8, QASYMM8_SIGNED});
    }
    const DataType type = arguments.front().operand.type;
    if (!is_data_type_quantized(type))
    {
        builder.add_node(ops::Unary{function_info.operation}, {builder.read_as(0, type)});
        return builder.finish();
    }
    inherit_quantization(arguments, 1);
    const ops::QuantParams input  = builder.require(arguments.front().get_quant_params());
    const ops::QuantParams output = builder.require(arguments.back().get_quant_params({type}));
    builder.add_node(ops::make_lookup_table(function_info.reference, input, output),
                     {builder.read_storage(0)});
    return builder.finish_bits(type);
}

Call<CompositeOp> make_unary_call(UnaryFunction function, Argument input, Argument output)
{
    using enum ops::Unary::Operation;
    // In the order of UnaryFunction.
    static constexpr UnaryFunctionInfo function_infos[] = {
        {"RsqrtLayer", ReciprocalRoot, [](double x) { return 1 / std::sqrt(x); }},
        {"ExpLayer", Exponential, [](double x) { return std::exp(x); }},
        {"NegLayer", Negate, [](double x) { return -x; }},
        {"LogLayer", Logarithm, [](double x) { return std::log(x); }},
        {"AbsLayer", Absolute, [](double x) { return std::abs(x); }},
        {"RoundLayer", Round, [](double x) { return std::nearbyint(x); }},
        {"SinLayer", Sine, [](double x) { return std::sin(x); }},
        {"Floor", Floor, [](double x) { return std::floor(x); }}};
    const UnaryFunctionInfo &function_info = function_infos[static_cast<std::size_t>(function)];
    return make_composite_call(function_info.name,
                               {make_input("input", input), make_output("output", output)},
                               std::bind_front(build_unary, function_info));
}
} // namespace

template <typename Backend, UnaryFunction Kind>
void ElementwiseUnary<Backend, Kind>::configure(const Tensor *input, Tensor *output)
{
    configure_call<Backend>(make_unary_call(Kind, input, output));
}

template <typename Backend, UnaryFunction Kind>
Status ElementwiseUnary<Backend, Kind>::validate(const ITensorInfo *input, const ITensorInfo *output)
{
    return validate_call<Backend>(make_unary_call(Kind, input, output));
}

TIDEPOOL_INSTANTIATE_FUNCTION(ElementwiseUnary, UnaryFunction::RsqrtLayer);
TIDEPOOL_INSTANTIATE_FUNCTION(ElementwiseUnary, UnaryFunction::ExpLayer);
TIDEPOOL_INSTANTIATE_FUNCTION(ElementwiseUnary, UnaryFunction::NegLayer);
TIDEPOOL_INSTANTIATE_FUNCTION(ElementwiseUnary, UnaryFunction::LogLayer);
TIDEPOOL_INSTANTIATE_FUNCTION(ElementwiseUnary, UnaryFunction::AbsLayer);
TIDEPOOL_INSTANTIATE_FUNCTION(ElementwiseUnary, UnaryFunction::RoundLayer);
TIDEPOOL_INSTANTIATE_FUNCTION(ElementwiseUnary, UnaryFunction::SinLayer);
TIDEPOOL_INSTANTIATE_FUNCTION(ElementwiseUnary, UnaryFunction::Floor);
} // namespace arm_compute::functions
