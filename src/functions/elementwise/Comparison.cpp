#include "arm_compute/runtime/functions/Comparison.h"
#include "src/functions/Call.h"
#include "src/functions/composite/CompositeBuilder.h"

namespace arm_compute::functions
{
namespace
{
Result<CompositeOp> build_comparison(ComparisonOperation operation, ArgumentInfos arguments)
{
    using enum DataType;
    using Requested   = ComparisonOperation;
    using Implemented = ops::Comparison::Operation;
    CompositeBuilder builder(arguments);
    builder.require_types({F32, F16, QASYMM8, QASYMM8_SIGNED, U8, S16, S32});
    const DataType type         = arguments.front().operand.type;
    const auto     read_operand = [&](std::size_t input)
    {
        return builder.are_quantized_alike(2) ? builder.read_storage(input)
                                              : builder.read_values(input, type);
    };
    std::vector operands{read_operand(0), read_operand(1)};
    if (operation == Requested::Greater || operation == Requested::GreaterEqual)
    {
        std::swap(operands.front(), operands.back());
    }
    const bool        is_strict   = operation == Requested::Less || operation == Requested::Greater;
    const Implemented implemented = operation == Requested::Equal      ? Implemented::Equal
                                    : operation == Requested::NotEqual ? Implemented::NotEqual
                                    : is_strict                        ? Implemented::Less
                                                                       : Implemented::LessOrEqual;
    builder.add_node(ops::Comparison{implemented, true}, operands);
    return builder.finish_bits(U8);
}

template <typename Backend>
Call<CompositeOp> make_comparison_call(ComparisonOperation operation, Argument input1, Argument input2,
                                       Argument output)
{
    return make_composite_call(
        std::is_same_v<Backend, Cpu> ? "ElementwiseComparison" : "Comparison",
        {make_input("input1", input1), make_input("input2", input2), make_output("output", output)},
        std::bind_front(build_comparison, operation));
}
} // namespace

template <typename Backend>
void Comparison<Backend>::configure(const Tensor *input1, const Tensor *input2, Tensor *output,
                                    ComparisonOperation operation)
{
    configure_call<Backend>(make_comparison_call<Backend>(operation, input1, input2, output));
}

template <typename Backend>
Status Comparison<Backend>::validate(const ITensorInfo *input1, const ITensorInfo *input2,
                                     const ITensorInfo *output, ComparisonOperation operation)
{
    return validate_call<Backend>(make_comparison_call<Backend>(operation, input1, input2, output));
}

TIDEPOOL_INSTANTIATE_FUNCTION(Comparison);

template <typename Backend, ComparisonOperation Kind>
void FixedComparison<Backend, Kind>::configure(const Tensor *input1, const Tensor *input2, Tensor *output)
{
    configure_call<Backend>(make_comparison_call<Backend>(Kind, input1, input2, output));
}

template <typename Backend, ComparisonOperation Kind>
Status FixedComparison<Backend, Kind>::validate(const ITensorInfo *input1, const ITensorInfo *input2,
                                                const ITensorInfo *output)
{
    return validate_call<Backend>(make_comparison_call<Backend>(Kind, input1, input2, output));
}

TIDEPOOL_INSTANTIATE_FUNCTION(FixedComparison, ComparisonOperation::Equal);
TIDEPOOL_INSTANTIATE_FUNCTION(FixedComparison, ComparisonOperation::NotEqual);
TIDEPOOL_INSTANTIATE_FUNCTION(FixedComparison, ComparisonOperation::Greater);
TIDEPOOL_INSTANTIATE_FUNCTION(FixedComparison, ComparisonOperation::GreaterEqual);
TIDEPOOL_INSTANTIATE_FUNCTION(FixedComparison, ComparisonOperation::Less);
TIDEPOOL_INSTANTIATE_FUNCTION(FixedComparison, ComparisonOperation::LessEqual);
} // namespace arm_compute::functions
