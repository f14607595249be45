#include "src/functions/binding/InferredOutputs.h"

#include "arm_compute/core/TensorInfo.h"

namespace arm_compute::functions
{
namespace
{
ITensorInfo &set_geometry(ITensorInfo &info, const Signature::Inferred &inferred)
{
    return info.set_data_type(inferred.type).set_num_channels(1).set_tensor_shape(inferred.shape);
}
} // namespace

void InferredOutputs::fill_in_operands(const Signature &signature, const Signature::Outputs &inferred,
                                       std::span<TensorDesc> operands)
{
    for (std::size_t index = signature.input_count(); index < operands.size(); ++index)
    {
        const std::optional<Signature::Inferred> &output    = inferred[index - signature.input_count()];
        const TensorParameter                    &parameter = signature.parameters[index];
        if (output && signature.is_dynamic)
        {
            operands[index].type = output->type;
        }
        else if (output)
        {
            // A sub-tensor's strides are its parent's, which run() reads when they are final.
            TensorInfo info = parameter.argument.tensor->parent_tensor() == nullptr
                                  ? TensorInfo(*parameter.argument.info)
                                  : TensorInfo();
            operands[index] = signature.get_or_throw(parameter.make_desc(set_geometry(info, *output)));
        }
    }
}

void InferredOutputs::initialize_outputs(const Signature &signature, const Signature::Outputs &inferred)
{
    for (std::size_t index = 0; index < signature.get_outputs().size(); ++index)
    {
        if (const std::optional<Signature::Inferred> &output = inferred[index])
        {
            const TensorParameter &parameter = signature.get_outputs()[index];
            initialize_output(parameter, *output, *signature.parameters.front().argument.info);
            if (signature.is_dynamic && !parameter.was_dynamic)
            {
                parameter.argument.tensor->info()->set_dynamic(true);
            }
        }
    }
    confirm(signature);
}

Signature::Inferable InferredOutputs::get_inferable(const Signature &signature) const
{
    const std::size_t    input_count = signature.input_count();
    Signature::Inferable flags{};
    for (std::size_t index = input_count; index < signature.parameters.size(); ++index)
    {
        const ITensor *const output       = signature.parameters[index].argument.tensor;
        const auto           is_unchanged = [&](const Record &record)
        { return record.refers_to(output) && record.shape == output->info()->tensor_shape(); };
        if (std::ranges::any_of(_records, is_unchanged) &&
            !signature.is_input(signature.parameters[index].argument))
        {
            flags[index - input_count] = {true, has_inferred_type(output)};
        }
    }
    return flags;
}

bool InferredOutputs::has_inferred_type(const ITensor *output) const
{
    return std::ranges::any_of(
        _records, [&](const Record &record)
        { return record.refers_to(output) && record.type == output->info()->data_type(); });
}

bool InferredOutputs::has_explicit_layout(const TensorParameter &output) const
{
    const ITensorInfo &info = *output.argument.info;
    if (info.total_size() == 0 && !output.was_dynamic)
    {
        return false;
    }
    const auto record = std::ranges::find_if(_records, [&](const Record &other)
                                             { return other.refers_to(output.argument.tensor); });
    if (record != _records.end())
    {
        return record->layout != info.data_layout();
    }
    // A dynamic output may be described without a shape. NCHW may then be just the default.
    return info.data_type() != DataType::UNKNOWN &&
           (info.data_layout() != DataLayout::NCHW || output.has_own_layout);
}

void InferredOutputs::initialize_output(const TensorParameter &parameter, const Signature::Inferred &inferred,
                                        const ITensorInfo &first_input)
{
    const ITensor *const output = parameter.argument.tensor;
    ITensorInfo         &info   = *output->info();
    if (parameter.mapping.checks_layout || !has_explicit_layout(parameter))
    {
        info.set_data_layout(first_input.data_layout());
    }
    const bool is_uninitialized = info.total_size() == 0 && !parameter.was_dynamic;
    const bool has_own_type =
        info.data_type() == inferred.type && (is_uninitialized || !has_inferred_type(output));
    set_geometry(info, inferred)
        .set_quantization_info(inferred.quantization != nullptr ? *inferred.quantization
                                                                : first_input.quantization_info());

    std::erase_if(_records, [&](const Record &record)
                  { return record.tensor == output || record.lifetime_token.expired(); });
    _records.push_back({output->get_lifetime_token(), output, inferred.shape, first_input.data_layout(),
                        has_own_type ? DataType::UNKNOWN : inferred.type});
}

void InferredOutputs::confirm(const Signature &signature)
{
    for (const TensorParameter &output : signature.get_outputs())
    {
        for (Record &record : _records)
        {
            if (record.refers_to(output.argument.tensor))
            {
                record.shape = output.argument.info->tensor_shape();
            }
        }
    }
}
} // namespace arm_compute::functions
