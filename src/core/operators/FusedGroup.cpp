#include "src/core/operators/FusedGroup.h"

#include "src/core/ErrorFormat.h"

namespace arm_compute::ops
{
namespace
{
Result<TensorDesc> infer_root_output(const FusedGroup &group, TensorDescs operands)
{
    FusedGroup::RootOperands root    = group.get_root_operands(operands);
    const std::span          results = std::span(&root.result(), root.arity.outputs);
    TIDEPOOL_TRY(
        visit_schema(*group.root, [&](const OpSchema &schema) { return schema.infer(root.all(), results); }));
    return root.result();
}
} // namespace

std::size_t FusedGroup::get_root_input_count() const
{
    return root ? get_schema_arity(*root).inputs : 0;
}

FusedGroup::RootOperands FusedGroup::get_root_operands(TensorDescs operands) const
{
    RootOperands root_operands{root ? get_schema_arity(*root) : OpSchema::Arity{}};
    std::ranges::copy(operands.first(root_operands.arity.inputs), root_operands.operands.begin());
    return root_operands;
}

Result<std::vector<DataType>> FusedGroup::infer_types() const
{
    std::vector<DataType> output_types(outputs.size());
    std::ranges::transform(outputs, output_types.begin(), [&](Term term) { return types[term]; });
    return output_types;
}

Status FusedGroup::infer(TensorDescs operands, std::span<TensorDesc> inferred) const
{
    std::array<Dims, max_term_count> shapes;
    Term                             count       = 0;
    const auto                       append_term = [&](const TensorDesc &operand)
    {
        shapes[count] = operand.shape;
        return operand.type == types[count++] ? Status() : make_error("the kernel was made for other types");
    };
    for (const TensorDesc &input : operands.subspan(get_root_input_count(), side_inputs))
    {
        TIDEPOOL_TRY(append_term(input));
    }
    if (root)
    {
        TIDEPOOL_ASSIGN_OR_RETURN(const TensorDesc result, infer_root_output(*this, operands));
        TIDEPOOL_TRY(append_term(result));
    }
    for (const Member &member : members)
    {
        std::optional<Dims> shape = Dims();
        for (const Term term : member.terms)
        {
            shape = shape ? broadcast_shapes(*shape, shapes[term]) : std::nullopt;
        }
        TIDEPOOL_RETURN_ERROR_IF(!shape, "the operands of {} do not broadcast", member.op_type);
        shapes[count++] = *shape;
    }

    const Dims &output_shape = shapes[outputs.front()];
    const auto  fits         = [&](const Dims &shape)
    { return shape.size() <= output_shape.size() && broadcasts_to(shape, output_shape); };
    TIDEPOOL_RETURN_ERROR_IF(output_shape.contains(0) || (root && shapes[side_inputs] != output_shape) ||
                                 !std::all_of(shapes.begin(), shapes.begin() + count, fits),
                             "one kernel cannot compute values of these shapes");
    std::ranges::transform(outputs, inferred.begin(),
                           [&](Term term) { return make_dense(types[term], shapes[term]); });
    return {};
}

// A work-item reads all of its side inputs before it writes any output.
bool FusedGroup::may_overwrite(std::size_t input) const
{
    return input >= get_root_input_count() ||
           visit_schema(*root, [&](const OpSchema &schema) { return schema.may_overwrite(input); });
}

InputUsage FusedGroup::get_input_usage(std::size_t input) const
{
    return input >= get_root_input_count()
               ? InputUsage::Data
               : visit_schema(*root, [&](const OpSchema &schema) { return schema.get_input_usage(input); });
}

StrideConstraint FusedGroup::get_stride_constraint(std::size_t operand) const
{
    const std::size_t inputs = get_root_input_count();
    if (!root || (operand >= inputs && operand < inputs + side_inputs))
    {
        return StrideConstraint::Any;
    }
    return visit_schema(*root, [&](const OpSchema &schema)
                        { return schema.get_stride_constraint(std::min(operand, inputs)); });
}

double FusedGroup::count_flops_per_output(TensorDescs operands) const
{
    RootOperands root_operands = get_root_operands(operands);
    root_operands.result()     = operands[get_arity().inputs];
    const auto count           = [&](const OpSchema &schema)
    { return schema.count_flops_per_output(root_operands.all()); };
    return static_cast<double>(members.size()) + (root ? visit_schema(*root, count) : 0);
}
} // namespace arm_compute::ops
