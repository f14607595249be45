#include "src/graph/session/OutputBuffers.h"

#include "src/core/ErrorFormat.h"
#include "src/executor/TensorLimits.h"
#include "src/platform/Pages.h"

namespace arm_compute::graph
{
OutputBuffers::OutputBuffers(const IrGraph &ir, const ShapeInference &inference)
    : _ir(ir), _inference(inference), _outputs(ir.outputs.size()), _addresses(_outputs.size()),
      _input_ranges(ir.inputs.size()), _output_ranges(_outputs.size())
{
}

OutputBuffers::~OutputBuffers()
{
    for (Output &output : _outputs)
    {
        clear(output.array);
        std::ranges::for_each(output.buffers, &Buffer::release);
    }
}

void OutputBuffers::Buffer::release()
{
    if (memory.use_count() > 1)
    {
        platform::discard_pages(static_cast<std::byte *>(memory.get()) + used_bytes, capacity - used_bytes);
    }
    *this = {};
}

void OutputBuffers::bind(std::size_t output, void *memory, std::size_t bytes)
{
    _outputs[output].bound = {{{std::shared_ptr<void>(), memory}, bytes}};
}

std::span<void *const> OutputBuffers::prepare(std::span<const Array> inputs)
{
    index_inputs(inputs);
    for (std::size_t index = 0; index < _outputs.size(); ++index)
    {
        Output &output = _outputs[index];
        output.array._shape.reserve(max_rank);
        if (output.bound.memory != nullptr)
        {
            check_bound(index);
        }
        output.next       = output.bound.memory != nullptr || output.is_on_device
                                ? &output.bound
                                : &choose_buffer(output, get_output_bytes(index));
        _addresses[index] = output.next->memory.get();
    }
    check_outputs_disjoint();
    return _addresses;
}

void OutputBuffers::index_inputs(std::span<const Array> inputs)
{
    _input_ranges.clear();
    for (std::size_t index = 0; index < inputs.size(); ++index)
    {
        _input_ranges.add_range(index, inputs[index].data(), inputs[index].bytes());
    }
    _input_ranges.sort_ranges();
}

OutputBuffers::Buffer &OutputBuffers::choose_buffer(Output &output, std::size_t bytes) const
{
    const auto holds_value = [&](const Buffer &buffer)
    {
        return buffer.memory != nullptr && output.array._data.use_count() > 0 &&
               buffer.memory.get() == output.array.data();
    };
    const auto is_free = [&](const Buffer &buffer)
    {
        // Copying the pointer, unlike counting its users, orders this after another thread's last use.
        const std::shared_ptr<void> user = buffer.memory;
        return user.use_count() <= (holds_value(buffer) ? 3 : 2) &&
               !_input_ranges.find_overlap(buffer.memory.get(), buffer.capacity);
    };
    auto *buffer = std::ranges::find_if(output.buffers, is_free);
    if (buffer == output.buffers.end())
    {
        // Arrays that share the older buffer keep it alive.
        buffer = &output.buffers[holds_value(output.buffers[0]) ? 1 : 0];
        buffer->release();
    }
    buffer->reserve(bytes);
    return *buffer;
}

void OutputBuffers::check_bound(std::size_t output) const
{
    const void        *memory  = _outputs[output].bound.memory.get();
    const TensorDesc  &operand = _inference.get_desc(_ir.outputs[output]);
    const std::string &name    = _ir.values[_ir.outputs[output]].name;
    check_output_capacity(name, operand, _outputs[output].bound.capacity);
    TIDEPOOL_THROW_IF(!is_aligned(memory, operand),
                      "output '{}' is bound to an address that is not aligned for {}", name,
                      type_name(operand.type));
    if (const std::optional<std::size_t> input = _input_ranges.find_overlap(memory, get_output_bytes(output)))
    {
        throw_error("output '{}' is bound to memory that overlaps input '{}'", name,
                    _ir.values[_ir.inputs[*input]].name);
    }
}

void OutputBuffers::check_outputs_disjoint()
{
    _output_ranges.clear();
    for (std::size_t index = 0; index < _outputs.size(); ++index)
    {
        _output_ranges.add_range(index, _addresses[index], get_output_bytes(index));
    }
    _output_ranges.sort_ranges();
    if (const auto overlap = _output_ranges.find_write_conflict(0))
    {
        throw_error("output '{}' is in memory that overlaps output '{}'; bind them to disjoint memory",
                    _ir.values[_ir.outputs[overlap->writer_id]].name,
                    _ir.values[_ir.outputs[overlap->other_id]].name);
    }
}

void OutputBuffers::publish() noexcept
{
    for (std::size_t index = 0; index < _outputs.size(); ++index)
    {
        const TensorDesc &operand        = _inference.get_desc(_ir.outputs[index]);
        Array            &array          = _outputs[index].array;
        array._type                      = operand.type;
        array._data                      = _outputs[index].next->memory;
        _outputs[index].next->used_bytes = get_output_bytes(index);
        array._shape.assign(operand.shape.begin(), operand.shape.end());
    }
}

void OutputBuffers::discard() noexcept
{
    for (Output &output : _outputs)
    {
        if (output.array.data() == output.next->memory.get())
        {
            clear(output.array);
        }
    }
}

void OutputBuffers::swap_output(std::size_t output, Array &replaced) noexcept
{
    std::swap(_outputs[output].array, replaced);
    clear(_outputs[output].array);
}

void OutputBuffers::clear(Array &array) noexcept
{
    array._type = DataType::UNKNOWN;
    array._data.reset();
    array._shape.clear();
}

void OutputBuffers::trim(std::span<const Array> inputs)
{
    index_inputs(inputs);
    for (Output &output : _outputs)
    {
        for (Buffer &buffer : output.buffers)
        {
            const bool holds_value = buffer.memory != nullptr && buffer.memory.get() == output.array.data();
            if (_input_ranges.find_overlap(buffer.memory.get(), buffer.capacity) ||
                (holds_value && buffer.capacity <= output.array.bytes()))
            {
                continue;
            }
            if (holds_value)
            {
                output.array._data = copy_array(output.array)._data;
            }
            buffer.release();
        }
    }
}

std::size_t OutputBuffers::get_output_bytes(std::size_t output) const
{
    return get_size_bytes(_inference.get_desc(_ir.outputs[output]));
}
} // namespace arm_compute::graph
