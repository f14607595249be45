#include "src/functions/binding/ConfiguredOperator.h"

namespace arm_compute::functions
{
ConfiguredOperator::ConfiguredOperator(const Backend &backend, Signature signature,
                                       std::vector<TensorDesc> operands)
    : _backend(backend), _signature(std::move(signature)), _operator(_signature.create_operator(backend)),
      _operands(std::move(operands)), _are_operands_checked(!_signature.is_dynamic),
      _reshaped_operands(_operands.size())
{
}

TensorPack ConfiguredOperator::make_pack() const
{
    TensorPack pack(_signature.get_full_name() + ": ");
    for (const TensorParameter &parameter : _signature.parameters)
    {
        if (parameter.role == TensorParameter::Role::Output)
        {
            pack.add_output(parameter.get_name(), parameter.is_also_read);
        }
        else
        {
            pack.add_input(parameter.get_name());
        }
    }
    return pack;
}

void ConfiguredOperator::read_operands(const TensorPack &pack, Phase phase)
{
    for (std::size_t index = 0; index < _operands.size(); ++index)
    {
        _signature.parameters[index].argument = pack.get_tensor(index);
    }
    replace_operator(_signature.update_specialization(_backend, phase));

    for (std::size_t index = 0; index < _operands.size(); ++index)
    {
        if (pack.get_tensor(index) == nullptr)
        {
            continue;
        }
        const TensorDesc operand =
            _signature.get_or_throw(_signature.get_operand(_signature.parameters[index], phase));
        if (operand.type != _operands[index].type)
        {
            pack.require(index, make_error("was configured as {} but is now {}; configure() again",
                                           _operands[index].type, operand.type));
        }
        if (operand != _operands[index])
        {
            _operands[index]      = operand;
            _are_operands_checked = false;
        }
    }
}

bool ConfiguredOperator::check_operands(TensorPack &pack)
{
    _signature.check_same_quantization().throw_if_error();
    replace_operator(_signature.update_composite(_backend));
    if (_are_operands_checked)
    {
        return false;
    }
    Signature::Outputs inferred;
    _signature.check_operands(_operands, inferred).throw_if_error();
    for (std::size_t output = 0; output < inferred.size(); ++output)
    {
        if (const std::optional<Signature::Inferred> &result = inferred[output])
        {
            const std::size_t index = _signature.input_count() + output;
            pack.resize_output(index, result->shape);
            _operands[index] = _signature.get_or_throw(
                _signature.parameters[index].make_desc(*pack.get_tensor(index)->info()));
        }
    }
    _are_operands_checked = true;
    return true;
}

std::size_t ConfiguredOperator::reshape(const TensorPack &pack, int thread_count)
{
    for (std::size_t index = 0; index < _operands.size(); ++index)
    {
        const TensorDesc &operand =
            pack.find_packed(index) != nullptr ? *pack.find_packed(index) : _operands[index];
        if (operand != _reshaped_operands[index])
        {
            _reshaped_operands[index] = operand;
            _thread_count             = 0;
        }
    }
    if (thread_count != _thread_count)
    {
        _thread_count    = 0;
        _workspace_bytes = _operator->reshape(_reshaped_operands, thread_count);
        _thread_count    = thread_count;
    }
    return _workspace_bytes;
}

void ConfiguredOperator::run(TensorPack &pack, const RunContext &context) const
{
    _operator->run(pack.resolve_views(_backend, _operands, &*_signature.operation), context);
    _operator->check_last_run();
}

/// Does nothing if `op` is null. Packed weights stay valid, as they depend on no quantization, parameter or
/// rank.
void ConfiguredOperator::replace_operator(std::unique_ptr<Operator> op)
{
    if (op != nullptr)
    {
        _operator             = std::move(op);
        _thread_count         = 0;
        _are_operands_checked = false;
    }
}
} // namespace arm_compute::functions
