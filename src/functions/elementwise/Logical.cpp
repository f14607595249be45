#include "arm_compute/runtime/functions/Logical.h"
#include "src/functions/Call.h"
#include "src/functions/composite/CompositeBuilder.h"

namespace arm_compute::functions
{
namespace
{
Result<CompositeOp> build_logical(ops::Arithmetic::Operation operation, ArgumentInfos arguments)
{
    using enum ops::Arithmetic::Operation;
    const DataType   type = operation == And || operation == Or ? DataType::BOOL : DataType::U8;
    CompositeBuilder builder(arguments, CompositeBuilder::InPlace::Always);
    builder.require_types({DataType::U8});
    builder.add_node(ops::Arithmetic{operation}, {builder.read_as(0, type), builder.read_as(1, type)});
    return builder.finish_bits(DataType::U8);
}

Call<CompositeOp> make_logical_call(LogicalOp logical_op, Argument input1, Argument input2, Argument output)
{
    using enum ops::Arithmetic::Operation;
    // In the order of LogicalOp.
    static constexpr std::pair<const char *, ops::Arithmetic::Operation> function_infos[] = {
        {"LogicalAnd", And},
        {"LogicalOr", Or},
        {"BitwiseAnd", BitwiseAnd},
        {"BitwiseOr", BitwiseOr},
        {"BitwiseXor", BitwiseXor}};
    const auto &[name, operation] = function_infos[static_cast<std::size_t>(logical_op)];
    return make_composite_call(
        name, {make_input("input1", input1), make_input("input2", input2), make_output("output", output)},
        std::bind_front(build_logical, operation));
}

Call<CompositeOp> make_not_call(NotOp kind, Argument input, Argument output)
{
    const bool is_logical = kind == NotOp::LogicalNot;
    const auto build      = [is_logical](ArgumentInfos arguments)
    {
        CompositeBuilder builder(arguments, CompositeBuilder::InPlace::Always);
        builder.require_types({DataType::U8});
        builder.add_node(
            ops::Unary{is_logical ? ops::Unary::Operation::Not : ops::Unary::Operation::BitwiseNot},
            {builder.read_as(0, is_logical ? DataType::BOOL : DataType::U8)});
        return builder.finish_bits(DataType::U8);
    };
    return make_composite_call(is_logical ? "LogicalNot" : "BitwiseNot",
                               {make_input("input", input), make_output("output", output)}, build);
}
} // namespace

template <typename Backend, LogicalOp Kind>
void LogicalBinary<Backend, Kind>::configure(const Tensor *input1, const Tensor *input2, Tensor *output)
{
    configure_call<Backend>(make_logical_call(Kind, input1, input2, output));
}

template <typename Backend, LogicalOp Kind>
Status LogicalBinary<Backend, Kind>::validate(const ITensorInfo *input1, const ITensorInfo *input2,
                                              const ITensorInfo *output)
{
    return validate_call<Backend>(make_logical_call(Kind, input1, input2, output));
}

TIDEPOOL_INSTANTIATE_FUNCTION(LogicalBinary, LogicalOp::LogicalAnd);
TIDEPOOL_INSTANTIATE_FUNCTION(LogicalBinary, LogicalOp::LogicalOr);
TIDEPOOL_INSTANTIATE_FUNCTION(LogicalBinary, LogicalOp::BitwiseAnd);
TIDEPOOL_INSTANTIATE_FUNCTION(LogicalBinary, LogicalOp::BitwiseOr);
TIDEPOOL_INSTANTIATE_FUNCTION(LogicalBinary, LogicalOp::BitwiseXor);

template <typename Backend, NotOp Kind>
void Not<Backend, Kind>::configure(const Tensor *input, Tensor *output)
{
    configure_call<Backend>(make_not_call(Kind, input, output));
}

template <typename Backend, NotOp Kind>
Status Not<Backend, Kind>::validate(const ITensorInfo *input, const ITensorInfo *output)
{
    return validate_call<Backend>(make_not_call(Kind, input, output));
}

TIDEPOOL_INSTANTIATE_FUNCTION(Not, NotOp::LogicalNot);
TIDEPOOL_INSTANTIATE_FUNCTION(Not, NotOp::BitwiseNot);
} // namespace arm_compute::functions
