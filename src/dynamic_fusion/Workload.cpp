#include "src/dynamic_fusion/Workload.h"

namespace arm_compute::experimental::dynamic_fusion
{
Workload::Workload(const Sketch &sketch, std::shared_ptr<IMemoryManager> manager)
    : _owns_manager(manager == nullptr), _sketch(sketch, get_opencl_backend()), _executor(_sketch.model),
      _arena(*_sketch.model.backend, std::move(manager)), _views(_sketch.model.ir.values.size())
{
    std::ranges::for_each(_sketch.inputs, [&](const IoValue &input) { add_binding(input, true); });
    std::ranges::for_each(_sketch.outputs, [&](const IoValue &output) { add_binding(output, false); });
    try
    {
        reshape(true);
        add_auxiliary_bindings();
    }
    catch (const std::runtime_error &)
    {
        // A dynamic input need not have a valid shape yet. The first run then makes the first plan.
        if (std::ranges::none_of(_sketch.inputs,
                                 [](const IoValue &input) { return input.tensor.info.is_dynamic(); }))
        {
            throw;
        }
    }
}

void Workload::add_binding(const IoValue &io_value, bool is_input)
{
    _indices_by_id.emplace(io_value.tensor.info.id(), _bindings.size());
    _bindings.push_back({&io_value});
    _operands.emplace_back();
    if (is_input)
    {
        return _pack.add_input(io_value.tensor.name);
    }
    _pack.add_output(io_value.tensor.name);
}

void Workload::add_auxiliary_bindings()
{
    std::vector<bool> is_between_kernels(_views.size());
    for (const Executor::Launch &launch : _executor.get_launches())
    {
        for (const ValueId output : filter_present(launch.node->outputs))
        {
            is_between_kernels[output] =
                _executor.get_assignment().get_owner(output).kind == BufferAssignment::Kind::Arena;
        }
    }
    for (const IoValue &result : _sketch.results)
    {
        if (result.value != no_value && is_between_kernels[result.value])
        {
            add_binding(result, false);
            _bindings.back().auxiliary_tensor = std::make_unique<CLTensor>();
            _bindings.back().auxiliary_tensor->allocator()->init(get_inferred_info(_bindings.size() - 1));
        }
    }
}

void Workload::run(std::span<CLTensor *const> tensors)
{
    bind_tensors(tensors);
    const auto shape_guard = _pack.guard_output_shapes();
    reshape(false);
    trim_arena_once();

    const Views views = _pack.resolve_views(*_sketch.model.backend, _operands);
    for (std::size_t index = 0; index < views.size(); ++index)
    {
        _views[_bindings[index].io_value->value] = views[index];
    }
    _pack.check_lifetimes();
    _arena.run(_executor, _views, nullptr);
}

void Workload::bind_tensors(std::span<CLTensor *const> tensors)
{
    for (std::size_t index = 0; index < _bindings.size(); ++index)
    {
        _pack.set_tensor(index, nullptr);
    }
    for (std::size_t index = 0; index < tensors.size(); ++index)
    {
        TIDEPOOL_THROW_IF(tensors[index] == nullptr || !tensors[index]->info()->has_valid_id(),
                          "entry {} of the tensors {}", index,
                          tensors[index] == nullptr
                              ? "is null"
                              : "has no id; init() it with an info from create_tensor_info()");
        bind_tensor(*tensors[index]);
    }
    for (std::size_t index = 0; index < _bindings.size(); ++index)
    {
        if (_pack.get_tensor(index) == nullptr && _bindings[index].auxiliary_tensor == nullptr)
        {
            _pack.require(index, make_error("is missing"));
        }
    }
}

void Workload::bind_tensor(const CLTensor &tensor)
{
    const Sketch::TensorId id = tensor.info()->id();
    const auto [begin, end]   = _indices_by_id.equal_range(id);
    TIDEPOOL_THROW_IF(
        begin == end,
        "tensor {} is no input or output of the sketch; a result needs a GpuOutput to be stored", id);
    for (const std::size_t index : std::ranges::subrange(begin, end) | std::views::values)
    {
        if (const ITensor *previous = _pack.get_tensor(index); previous != nullptr && previous != &tensor)
        {
            throw_error("two tensors were given for {}", _bindings[index].io_value->tensor.name);
        }
        _pack.set_tensor(index, &tensor);
    }
}

void Workload::reshape(bool uses_sketch_shapes)
{
    const std::size_t input_count = _sketch.inputs.size();
    bool              needs_plan  = !std::exchange(_is_planned, false);
    for (std::size_t index = 0; index < input_count; ++index)
    {
        const IoValue     &input = *_bindings[index].io_value;
        const ITensorInfo &info  = get_info(index, uses_sketch_shapes);
        _operands[index]         = _pack.require(index, to_tensor_desc(input.mapping, info, false));
        _pack.require(index, check_data_type(info, input.tensor.info.data_type()));
    }
    for (std::size_t index = 0; index < input_count; ++index)
    {
        _executor.get_inference().set_input(index, _operands[index], nullptr);
    }
    needs_plan |= _executor.get_inference().update();

    for (std::size_t index = input_count; index < _bindings.size(); ++index)
    {
        const TensorDesc layout = reshape_output(index, uses_sketch_shapes);
        needs_plan |= std::exchange(_operands[index], layout) != layout;
        _executor.get_assignment().set_external_layout(_bindings[index].io_value->value, layout);
    }
    if (needs_plan)
    {
        _arena.plan(_executor, 1);
    }
    _is_planned = true;
}

/// Gives a dynamic output its inferred shape, and returns its description.
TensorDesc Workload::reshape_output(std::size_t index, bool uses_sketch_shapes)
{
    if (!uses_sketch_shapes && _pack.get_tensor(index) == nullptr)
    {
        _pack.set_tensor(index, find_usable_auxiliary_tensor(index));
        if (_pack.get_tensor(index) == nullptr)
        {
            return {};
        }
    }
    const IoValue     &output   = *_bindings[index].io_value;
    const ITensorInfo &info     = get_info(index, uses_sketch_shapes);
    const TensorDesc  &inferred = _executor.get_inference().get_desc(output.value);
    const TensorShape  shape    = _pack.require(index, to_tensor_shape(output.mapping, inferred));
    if (!uses_sketch_shapes && info.is_dynamic())
    {
        _pack.require(index, check_dynamic_output(info, inferred.type, shape));
        _pack.resize_output(index, shape);
    }
    _pack.require(index, check_output(info, inferred.type, shape));
    return _pack.require(index, to_tensor_desc(output.mapping, info, true));
}

const ITensorInfo &Workload::get_info(std::size_t index, bool uses_sketch_shapes) const
{
    return *(uses_sketch_shapes ? &_bindings[index].io_value->tensor.info : _pack.get_tensor(index)->info());
}

TensorInfo Workload::get_inferred_info(std::size_t index)
{
    const IoValue    &result   = *_bindings[index].io_value;
    const TensorDesc &inferred = _executor.get_inference().get_desc(result.value);
    return TensorInfo(result.tensor.info)
        .set_tensor_shape(_pack.require(index, to_tensor_shape(result.mapping, inferred)));
}

/// Gives the tensor its inferred shape, unless its memory is too small for that. Null unless it has enough
/// memory.
const CLTensor *Workload::find_usable_auxiliary_tensor(std::size_t index)
{
    const IoValue    &result = *_bindings[index].io_value;
    CLTensor         &tensor = *_bindings[index].auxiliary_tensor;
    const TensorShape shape  = _pack.require(
        index, to_tensor_shape(result.mapping, _executor.get_inference().get_desc(result.value)));
    const bool has_memory = _pack.require(index, _sketch.model.backend->get_view(tensor)).handle != nullptr;
    if (tensor.info()->tensor_shape() != shape)
    {
        if (has_memory && TensorInfo(*tensor.info()).set_tensor_shape(shape).total_size() > tensor.capacity())
        {
            return nullptr;
        }
        tensor.info()->set_tensor_shape(shape);
    }
    return has_memory ? &tensor : nullptr;
}

/// The first plan had every auxiliary value in the arena, and a pool grows to the largest plan so far.
/// Trimming only once for each value lets it move in and out, as sizes change, without allocating.
void Workload::trim_arena_once()
{
    bool has_shrunk = false;
    for (std::size_t index = 0; index < _bindings.size(); ++index)
    {
        if (_bindings[index].auxiliary_tensor != nullptr && _pack.get_tensor(index) != nullptr)
        {
            has_shrunk |= !std::exchange(_bindings[index].has_left_arena, true);
        }
    }
    if (has_shrunk && _owns_manager)
    {
        get_memory_manager().trim();
    }
}

AuxiliaryTensors Workload::get_auxiliary_tensors()
{
    AuxiliaryTensors tensors;
    for (std::size_t index = 0; index < _bindings.size(); ++index)
    {
        if (CLTensor *const tensor = _bindings[index].auxiliary_tensor.get())
        {
            const TensorInfo info = get_inferred_info(index);
            tensors.emplace_back(tensor, info,
                                 AuxMemoryInfo{info.total_size(), _sketch.model.backend->alignment()});
        }
    }
    return tensors;
}

graph::Plan Workload::make_plan()
{
    TIDEPOOL_THROW_IF(!_is_planned,
                      "there is no plan, as the last run failed or a dynamic input has had no shape yet");
    return make_plan_report(_executor, _arena);
}
} // namespace arm_compute::experimental::dynamic_fusion
