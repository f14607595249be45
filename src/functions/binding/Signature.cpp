#include "src/functions/binding/Signature.h"

#include "src/core/ErrorFormat.h"
#include "src/core/PartialShapes.h"
#include "src/core/ShapeDiagnostics.h"

#include <ranges>

namespace arm_compute::functions
{
namespace
{
/// A function that is not a composite only moves quantized elements, so its tensors of one type must have the
/// same quantization.
Status check_quantization(const TensorParameter &parameter, const TensorParameter &first)
{
    const ITensorInfo &info = *parameter.argument.info;
    TIDEPOOL_RETURN_ERROR_IF(is_data_type_quantized(info.data_type()) &&
                                 info.data_type() == first.argument.info->data_type() &&
                                 info.quantization_info() != first.argument.info->quantization_info(),
                             "{} must be quantized as {} is", parameter.get_name(), first.get_name());
    return {};
}

/// Checks an output whose inferred shape has unknown extents.
Status check_partial_output(const TensorParameter &parameter, const TensorDesc &output,
                            const TensorDesc &expected)
{
    TIDEPOOL_TRY(check_data_type(*parameter.argument.info, expected.type));
    TIDEPOOL_RETURN_ERROR_IF(!are_shapes_compatible(output.shape, expected.shape),
                             "is {}, which does not agree with the static dimensions of the inputs",
                             to_string(parameter.argument.info->tensor_shape()));
    return {};
}
} // namespace

std::size_t Signature::input_count() const
{
    return std::ranges::find(parameters, TensorParameter::Role::Output, &TensorParameter::role) -
           parameters.begin();
}

Status Signature::check_call(const Inferable &inferable, std::vector<TensorDesc> &operands, Outputs &inferred)
{
    TIDEPOOL_TRY(add_name(options));
    classify_parameters();
    const std::size_t inputs = input_count();
    OutputFlags       is_inferred{};
    for (std::size_t output = 0; inputs + output < parameters.size(); ++output)
    {
        const Argument &argument = parameters[inputs + output].argument;
        is_inferred[output] =
            argument && !is_input(argument) && (inferable[output].shape || !argument.has_shape());
    }

    operands.assign(parameters.size(), TensorDesc{});
    Status status;
    for (std::size_t index = 0; index < parameters.size() && status; ++index)
    {
        status = describe_parameter(parameters[index], index >= inputs && is_inferred[index - inputs],
                                    operands[index]);
    }
    if (status && build_composite)
    {
        status = build_first_composite(operands, inferable);
    }
    for (std::size_t input = 0; input < inputs && status; ++input)
    {
        status = check_in_place(input);
    }
    if (status)
    {
        status = is_dynamic ? infer_dynamic_outputs(operands, is_inferred, inferable, inferred)
                            : infer(operands, is_inferred, inferred);
    }
    return add_name_and_shapes(status);
}

Status Signature::check_call(const Inferable &inferable)
{
    std::vector<TensorDesc> operands;
    Outputs                 inferred;
    return check_call(inferable, operands, inferred);
}

bool Signature::is_input(const Argument &argument) const
{
    const auto has_tensor = [&](const TensorParameter &input)
    { return input.argument.tensor == argument.tensor; };
    return argument.tensor != nullptr &&
           std::ranges::any_of(std::span(parameters).first(input_count()), has_tensor);
}

void Signature::classify_parameters()
{
    for (TensorParameter &parameter : parameters)
    {
        parameter.was_dynamic  = parameter.argument.is_dynamic();
        parameter.is_also_read = parameter.is_also_read || (parameter.role == TensorParameter::Role::Output &&
                                                            is_input(parameter.argument));
        is_dynamic             = is_dynamic || parameter.was_dynamic;
    }
}

Status Signature::infer_dynamic_outputs(std::span<TensorDesc> operands, const OutputFlags &is_inferred,
                                        const Inferable &inferable, Outputs &inferred) const
{
    const std::size_t inputs = input_count();
    for (std::size_t output = 0; output < max_outputs; ++output)
    {
        if (is_inferred[output])
        {
            // An operator that takes its shape from the output needs that operand to be present.
            operands[inputs + output].type = parameters.front().argument.type();
        }
    }
    Outputs results;
    TIDEPOOL_TRY(infer(operands, is_inferred, results));
    for (std::size_t output = 0; output < max_outputs; ++output)
    {
        if (const std::optional<Inferred> &result = results[output]; result && is_inferred[output])
        {
            // If the program has set a dynamic output's type or quantization, that must match the result.
            const TensorParameter &parameter = parameters[inputs + output];
            if (parameter.was_dynamic && parameter.argument.type() != DataType::UNKNOWN &&
                !inferable[output].type)
            {
                TIDEPOOL_TRY(
                    parameter.add_error_context(check_data_type(*parameter.argument.info, result->type)));
                const bool is_quantization_checked = !build_composite && !inferable[output].shape &&
                                                     !parameter.argument.info->quantization_info().empty();
                TIDEPOOL_TRY(is_quantization_checked ? check_quantization(parameter, parameters.front())
                                                     : Status());
            }
            inferred[output] = result;
        }
    }
    return {};
}

Status Signature::build_first_composite(TensorDescs operands, const Inferable &inferable)
{
    const std::size_t inputs = input_count();
    for (std::size_t index = 0; index < parameters.size(); ++index)
    {
        ArgumentInfo &argument_info =
            _arguments.emplace_back(ArgumentInfo{parameters[index].get_name(), operands[index], {}});
        if (const ITensorInfo *const info = parameters[index].argument.info)
        {
            // An output whose shape is inferred keeps any quantization that it has been given.
            argument_info.quantization = info->quantization_info();
            argument_info.needs_quantization =
                !argument_info.operand.is_present() &&
                (argument_info.quantization.empty() || !is_data_type_quantized(info->data_type()));
            argument_info.was_inferred =
                !argument_info.operand.is_present() && parameters[index].argument.has_shape();
            argument_info.operand.type =
                index >= inputs && argument_info.needs_quantization && inferable[index - inputs].type
                    ? DataType::UNKNOWN
                    : info->data_type();
        }
    }
    TIDEPOOL_ASSIGN_OR_RETURN(operation, build_composite(_arguments));
    return {};
}

Status Signature::check_same_quantization() const
{
    if (build_composite || !is_data_type_quantized(parameters.front().argument.type()))
    {
        return {};
    }
    for (const TensorParameter &parameter : parameters)
    {
        TIDEPOOL_TRY(parameter.argument ? add_name(check_quantization(parameter, parameters.front()))
                                        : Status());
    }
    return {};
}

std::unique_ptr<Operator> Signature::create_operator(const Backend &backend) const
{
    return operation.with_float_type(parameters.front().argument.type()).create(backend);
}

std::unique_ptr<Operator> Signature::update_composite(const Backend &backend)
{
    const auto is_same = [](const ArgumentInfo &argument_info, const TensorParameter &parameter)
    {
        return parameter.values == argument_info.values &&
               (!parameter.argument ||
                parameter.argument.info->quantization_info() == argument_info.quantization);
    };
    return build_composite && !std::ranges::equal(_arguments, parameters, is_same)
               ? rebuild_composite(backend, build_composite)
               : nullptr;
}

std::unique_ptr<Operator> Signature::update_specialization(const Backend &backend, Phase phase)
{
    if (!is_dynamic || !specialize)
    {
        return nullptr;
    }
    Dims key;
    if (phase != Phase::Run)
    {
        key = {unknown_extent};
    }
    else if (get_specialization_key)
    {
        key = get_specialization_key();
    }
    else
    {
        for (const TensorParameter &parameter : parameters | std::views::take(max_rank))
        {
            const bool is_dynamic_input =
                parameter.was_dynamic && parameter.role == TensorParameter::Role::Input;
            key.push_back(is_dynamic_input ? static_cast<Index>(parameter.argument.rank()) : 0);
        }
    }
    if (key == _specialization_key)
    {
        return nullptr;
    }

    Signature specialized = specialize(phase);
    add_name_and_shapes(specialized.options).throw_if_error();
    std::unique_ptr<Operator> op;
    if (specialized.build_composite)
    {
        op              = rebuild_composite(backend, specialized.build_composite);
        build_composite = std::move(specialized.build_composite);
    }
    else
    {
        op        = specialized.create_operator(backend);
        operation = specialized.operation;
    }
    for (std::size_t index = 0; index < parameters.size(); ++index)
    {
        parameters[index].mapping = specialized.parameters[index].mapping;
    }
    _specialization_key = key;
    return op;
}

std::unique_ptr<Operator> Signature::rebuild_composite(
    const Backend &backend, const std::function<Result<CompositeOp>(ArgumentInfos)> &build)
{
    std::vector<ArgumentInfo> arguments = _arguments;
    for (std::size_t index = 0; index < parameters.size(); ++index)
    {
        arguments[index].values = parameters[index].values;
        if (const ITensorInfo *const info = parameters[index].argument.info)
        {
            arguments[index].quantization = info->quantization_info();
        }
    }
    const Result<CompositeOp> composite = build(arguments);
    add_name_and_shapes(get_status(composite)).throw_if_error();
    const Operation           next = *composite;
    std::unique_ptr<Operator> op   = next.create(backend);
    operation                      = next;
    _arguments                     = std::move(arguments);
    return op;
}

Status Signature::check_operands(TensorDescs operands, Outputs &inferred) const
{
    return add_name_and_shapes(infer(operands, {}, inferred));
}

Result<TensorDesc> Signature::get_operand(const TensorParameter &parameter, Phase phase) const
{
    const ITensorInfo &info = *parameter.argument.info;
    const int          rank = parameter.mapping.dimensions.size();
    if (phase == Phase::Run || !is_dynamic)
    {
        // The shape that a dynamic output has now is about to be replaced, so it may be any.
        if (parameter.takes_inferred_shape() &&
            (!parameter.argument.has_shape() || !parameter.make_desc(info)))
        {
            return make_unknown_operand(info.data_type(), rank);
        }
        return parameter.make_desc(info);
    }
    if (parameter.role == TensorParameter::Role::Weights)
    {
        // Weights that can be packed now have their final shape.
        const bool is_constant =
            std::max(parameter.declared_constness, info.constness()) == Constness::Constant;
        if (parameter.argument.has_shape() && (is_constant || phase == Phase::Prepare))
        {
            return parameter.make_desc(info);
        }
    }
    else if (specialize)
    {
        // Which axis a dimension is depends on ranks that are not known yet.
        TIDEPOOL_TRY(parameter.add_error_context(
            to_partial_tensor_desc(any_shape(), info, parameter.role == TensorParameter::Role::Output)));
        return make_unknown_operand(info.data_type(), rank);
    }
    return parameter.add_error_context(
        to_partial_tensor_desc(parameter.mapping, info, parameter.role == TensorParameter::Role::Output));
}

Status Signature::describe_parameter(const TensorParameter &parameter, bool is_inferred,
                                     TensorDesc &operand) const
{
    if (!parameter.argument)
    {
        return parameter.is_optional ? Status() : make_error("{} is null", parameter.get_name());
    }
    TIDEPOOL_TRY(parameter.add_error_context(
        check_layout(parameter.mapping, is_inferred ? parameter.mapping.layout.value_or(DataLayout::NCHW)
                                                    : parameter.argument.layout())));
    if (is_inferred)
    {
        operand = is_dynamic ? make_unknown_operand(DataType::UNKNOWN, parameter.mapping.dimensions.size())
                             : TensorDesc();
        return {};
    }
    TIDEPOOL_TRY(build_composite ? Status() : check_quantization(parameter, parameters.front()));
    TIDEPOOL_ASSIGN_OR_RETURN(operand, get_operand(parameter, Phase::Configure));
    return {};
}

/// run() rejects every kind of overlap, but one tensor in both roles can be rejected at once.
Status Signature::check_in_place(std::size_t input) const
{
    const ITensor *const tensor = parameters[input].argument.tensor;
    for (const TensorParameter &output : get_outputs())
    {
        TIDEPOOL_RETURN_ERROR_IF(tensor != nullptr && tensor == output.argument.tensor &&
                                     !operation->may_overwrite(input),
                                 "{} is the same tensor as {}, but this cannot be done in place",
                                 output.get_name(), parameters[input].get_name());
    }
    return {};
}

Status Signature::infer(TensorDescs operands, const OutputFlags &is_inferred, Outputs &inferred) const
{
    const std::size_t                   inputs = input_count();
    std::array<TensorDesc, max_outputs> results;
    TIDEPOOL_TRY(
        infer_partial_shapes(*operation, operands, std::span(results).first(parameters.size() - inputs)));

    for (std::size_t output = 0; inputs + output < parameters.size(); ++output)
    {
        const TensorParameter &parameter = parameters[inputs + output];
        const TensorDesc      &expected  = results[output];
        if (!parameter.argument)
        {
            continue;
        }
        TIDEPOOL_RETURN_ERROR_IF(expected.shape.contains(0), "{} would have no elements",
                                 parameter.get_name());
        const ITensorInfo        &info = *parameter.argument.info;
        const Result<TensorShape> shape =
            expected.shape.is_known() ? to_tensor_shape(parameter.mapping, expected) : info.tensor_shape();
        TIDEPOOL_TRY(parameter.add_error_context(get_status(shape)));
        if (is_inferred[output])
        {
            inferred[output] = {*shape, expected.type,
                                build_composite ? &_arguments[inputs + output].quantization : nullptr};
        }
        else if (!expected.shape.is_known() ||
                 (parameter.is_also_read && !operands[inputs + output].shape.is_known()))
        {
            TIDEPOOL_TRY(parameter.add_error_context(
                check_partial_output(parameter, operands[inputs + output], expected)));
        }
        else if (parameter.takes_inferred_shape())
        {
            TIDEPOOL_TRY(parameter.add_error_context(check_dynamic_output(info, expected.type, *shape)));
            inferred[output] = {*shape, expected.type};
        }
        else
        {
            TIDEPOOL_TRY(parameter.add_error_context(check_output(info, expected.type, *shape)));
        }
    }
    return {};
}

TensorDesc Signature::get_or_throw(const Result<TensorDesc> &operand) const
{
    if (!operand)
    {
        throw_error(add_name(operand.error()));
    }
    return *operand;
}

Status Signature::add_name(const Status &reason) const
{
    return reason ? reason : make_error("{}: {}", get_full_name(), reason.error_description());
}

Status Signature::add_name_and_shapes(const Status &reason) const
{
    if (reason)
    {
        return reason;
    }
    ShapeDiagnostics shapes;
    for (const TensorParameter &parameter : parameters)
    {
        shapes.add(parameter.get_name(), parameter.argument.info,
                   &parameter == &parameters.front() ? parameter.mapping.layout : std::nullopt);
    }
    return add_name(shapes.append_to(reason));
}
} // namespace arm_compute::functions
