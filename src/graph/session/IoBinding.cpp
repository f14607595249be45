#include "src/graph/session/IoBinding.h"

#include "src/core/ErrorFormat.h"
#include "src/executor/TensorLimits.h"

namespace arm_compute::graph
{
IoBinding::IoBinding(const Executable &model, const ShapeInference &inference)
    : _ir(model.ir), _backend(*model.backend), _inference(inference), _views(_ir.values.size()),
      _device_buffers(_views.size()), _bound_ranges(_ir.inputs.size() + _ir.outputs.size())
{
    std::ranges::transform(_ir.values, _views.begin(), &IrValue::stored);
}

void IoBinding::bind(ValueId value, std::unique_ptr<IMemoryRegion> memory)
{
    if (memory == nullptr)
    {
        _device_buffers[value] = is_bound(value) ? DeviceBuffer() : std::move(_device_buffers[value]);
        return;
    }
    TIDEPOOL_THROW_IF(_backend.is_host(), "the model runs on the CPU, which cannot use an OpenCL buffer");
    _views[value]          = _backend.get_view(*memory);
    _device_buffers[value] = {std::move(memory), true};
}

void IoBinding::download_input(ValueId input, void *destination, std::size_t bytes) const
{
    require_unmapped(input);
    _backend.download(_views[input], destination, bytes);
    _backend.finish();
}

void IoBinding::begin_run(std::span<const ValueId> host_inputs, std::span<void *const> outputs)
{
    check_bound_buffers();
    for (std::size_t index = 0; index < outputs.size(); ++index)
    {
        if (const ValueId output = _ir.outputs[index]; !is_bound(output))
        {
            _views[output] = _backend.is_host() ? View{outputs[index]} : get_staging_view(output);
        }
    }
    for (const ValueId value : host_inputs)
    {
        if (_backend.is_host())
        {
            _views[value] = read_only_view(_inference.get_data(value));
        }
        else if (!is_bound(value))
        {
            _views[value] = get_staging_view(value);
            _backend.upload(_inference.get_data(value), _views[value], get_value_bytes(value));
        }
    }
}

void IoBinding::end_run(std::span<void *const> outputs) const
{
    for (std::size_t index = 0; index < outputs.size() && !_backend.is_host(); ++index)
    {
        if (const ValueId output = _ir.outputs[index]; !is_bound(output))
        {
            _backend.download(_views[output], outputs[index], get_value_bytes(output));
        }
    }
    _backend.finish();
}

void IoBinding::trim()
{
    for (DeviceBuffer &device_buffer : _device_buffers)
    {
        device_buffer.memory = device_buffer.is_external ? std::move(device_buffer.memory) : nullptr;
    }
}

View IoBinding::get_staging_view(ValueId value)
{
    std::unique_ptr<IMemoryRegion> &memory   = _device_buffers[value].memory;
    const std::size_t               capacity = memory != nullptr ? memory->size() : 0;
    if (memory == nullptr || capacity < get_value_bytes(value))
    {
        memory.reset();
        memory = _backend.make_region(
            std::max(get_value_bytes(value), std::min(get_grown_capacity(capacity, get_value_bytes(value)),
                                                      _backend.max_allocation_size())));
    }
    return _backend.get_view(*memory);
}

void IoBinding::require_unmapped(ValueId value) const
{
    if (const Status status = _backend.check_unmapped(_views[value]); !status)
    {
        throw_error("'{}' {}", _ir.values[value].name, status.error_description());
    }
}

void IoBinding::check_bound_buffers()
{
    // The ids count through the inputs and then the outputs.
    const std::size_t input_count = _ir.inputs.size();
    const auto        get_value   = [&](std::size_t id)
    { return id < input_count ? _ir.inputs[id] : _ir.outputs[id - input_count]; };
    _bound_ranges.clear();
    for (std::size_t id = 0; id < input_count + _ir.outputs.size(); ++id)
    {
        if (const ValueId value = get_value(id); is_bound(value))
        {
            require_unmapped(value);
            if (id >= input_count)
            {
                check_output_capacity(_ir.values[value].name, _inference.get_desc(value),
                                      _device_buffers[value].memory->size());
            }
            _bound_ranges.add_range(id, _views[value], get_value_bytes(value));
        }
    }
    _bound_ranges.sort_ranges();
    if (const auto overlap = _bound_ranges.find_write_conflict(input_count))
    {
        throw_error("output '{}' is bound to a buffer that overlaps that of '{}'",
                    _ir.values[get_value(overlap->writer_id)].name,
                    _ir.values[get_value(overlap->other_id)].name);
    }
}

std::size_t IoBinding::get_value_bytes(ValueId value) const
{
    return get_size_bytes(_inference.get_desc(value));
}
} // namespace arm_compute::graph
