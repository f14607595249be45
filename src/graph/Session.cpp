#include "arm_compute/graph/Session.h"

#include "src/core/ErrorFormat.h"
#include "src/core/Saturating.h"
#include "src/core/ScopeFail.h"
#include "src/executor/Arena.h"
#include "src/executor/TensorLimits.h"
#include "src/graph/CompiledModel.h"
#include "src/graph/session/IoBinding.h"
#include "src/graph/session/NameIndex.h"
#include "src/graph/session/OutputBuffers.h"
#include "src/runtime/scheduler/ThreadCount.h"

namespace arm_compute::graph
{
namespace
{
void check_input(const ValueInfo &declared, const Array &array)
{
    const auto fits = [](const Dimension &dimension, std::int64_t extent)
    { return dimension.extent.value_or(extent) == extent; };
    TIDEPOOL_THROW_AS_IF(InvalidArgumentError,
                         array.type() != declared.type ||
                             (declared.shape && !std::ranges::equal(*declared.shape, array.shape(), fits)),
                         "input '{}' must be {}, but was given {} {}", declared.name, to_string(declared),
                         type_name(array.type()), to_string(array.shape()));
    TIDEPOOL_THROW_AS_IF(InvalidArgumentError, !is_aligned(array.data(), make_tensor_desc(array)),
                         "input '{}' is at an address that is not aligned for {}", declared.name,
                         type_name(array.type()));
}
} // namespace

struct Session::Impl
{
    Impl(std::shared_ptr<const CompiledModel> compiled_model, std::shared_ptr<IMemoryManager> manager)
        : model(std::move(compiled_model)), inputs(model->ir.inputs.size()), executor(*model),
          arena(*model->backend, std::move(manager)), io_binding(*model, inference),
          output_buffers(model->ir, inference)
    {
    }

    Array &persistent(std::size_t index) { return inputs[model->inputs.size() + index]; }

    void require_inputs(bool needs_elements) const
    {
        for (std::size_t index = 0; index < model->inputs.size(); ++index)
        {
            const Array &input = inputs[index];
            TIDEPOOL_THROW_IF(input.type() == DataType::UNKNOWN, "input '{}' has not been set",
                              model->inputs[index].name);
            TIDEPOOL_THROW_IF(needs_elements && input.data() == nullptr && input.size() > 0 &&
                                  !io_binding.is_bound(model->ir.inputs[index]),
                              "input '{}' has a shape but no elements", model->inputs[index].name);
        }
    }

    void reshape()
    {
        const int current_thread_count  = get_thread_count(scheduler.get());
        const int previous_thread_count = std::exchange(planned_thread_count, 0);
        download_shape_inputs();
        inference.set_inputs(inputs);
        if (inference.update(arena.get_manager().budget().value_or(max_tensor_bytes), scheduler.get()) ||
            current_thread_count != previous_thread_count)
        {
            arena.plan(executor, current_thread_count);
        }
        planned_thread_count = current_thread_count;
        has_new_inputs       = false;
    }

    /// Whether reshape() could change a shape. Without this, describing each output would read each input.
    bool may_have_stale_shapes() const
    {
        return has_new_inputs || planned_thread_count == 0 || !inference.get_shape_inputs().empty();
    }

    /// Shape inference runs on the host, so it needs the values of these inputs there.
    void download_shape_inputs()
    {
        for (const std::size_t index : inference.get_shape_inputs())
        {
            Array &input = inputs[index];
            if (const ValueId value = model->ir.inputs[index]; io_binding.is_bound(value))
            {
                if (input.data() == nullptr)
                {
                    const std::shared_ptr<void> copy = allocate_shared_bytes(input.bytes());
                    input = Array::borrow(input.type(), input.shape(), copy.get(), copy);
                }
                io_binding.download_input(value, const_cast<void *>(input.data()), input.bytes());
            }
        }
    }

    void run(std::span<double> seconds)
    {
        const std::span<void *const> outputs = output_buffers.prepare(inputs);
        {
            const ScopeFail           undo([&] { output_buffers.discard(); });
            const ScopedFinishOnError finish(*model->backend);
            io_binding.begin_run(executor.get_host_inputs(), outputs);
            arena.run(executor, io_binding.get_views(), scheduler.get(), seconds);
            io_binding.end_run(outputs);
            executor.check_last_run();
        }
        output_buffers.publish();
        for (std::size_t index = 0; index < model->persistents.size(); ++index)
        {
            output_buffers.swap_output(model->outputs.size() + index, persistent(index));
            has_new_inputs = true;
        }
    }

    std::shared_ptr<const CompiledModel> model;
    NameIndex                            input_names{model->inputs, "input"};
    NameIndex                            output_names{model->outputs, "output"};
    NameIndex                            persistent_names{model->persistents, "persistent value"};

    /// The graph's inputs, and then the persistent values.
    std::vector<Array> inputs;
    Executor           executor;
    ShapeInference    &inference = executor.get_inference();
    Arena              arena;
    IoBinding          io_binding;
    OutputBuffers      output_buffers;
    /// Null for the global one.
    std::shared_ptr<IScheduler> scheduler;
    /// 0 while there is no plan for the current shapes.
    int planned_thread_count = 0;
    /// Whether an input or a persistent value has been replaced since reshape().
    bool has_new_inputs = true;
};

Session::Session(const Model &model, std::shared_ptr<IMemoryManager> manager)
    : _impl(std::make_unique<Impl>(model._model, std::move(manager)))
{
    reset();
}

Session::Session(Session &&) noexcept            = default;
Session &Session::operator=(Session &&) noexcept = default;
Session::~Session()                              = default;

void Session::set_input(std::string_view name, const Array &array)
{
    const std::size_t index = _impl->input_names.get_index(name);
    check_input(_impl->model->inputs[index], array);
    _impl->inputs[index]  = array;
    _impl->has_new_inputs = true;
    _impl->io_binding.bind(_impl->model->ir.inputs[index], nullptr);
}

void Session::set_device_input(std::string_view name, const Array &description,
                               std::unique_ptr<IMemoryRegion> memory)
{
    const std::size_t index = _impl->input_names.get_index(name);
    check_input(_impl->model->inputs[index], description);
    TIDEPOOL_THROW_IF(memory->size() < description.bytes(),
                      "input '{}' needs {} bytes, but its buffer has {}", name, description.bytes(),
                      memory->size());
    Array input = description;
    with_error_context([&] { _impl->io_binding.bind(_impl->model->ir.inputs[index], std::move(memory)); },
                       "input '{}'", name);
    _impl->inputs[index]  = std::move(input);
    _impl->has_new_inputs = true;
}

void Session::set_scheduler(std::shared_ptr<IScheduler> scheduler)
{
    _impl->scheduler = std::move(scheduler);
}

void Session::bind_output(std::string_view name, void *memory, std::size_t bytes)
{
    bind_device_output(name, nullptr);
    _impl->output_buffers.bind(_impl->output_names.get_index(name), memory, bytes);
}

void Session::bind_device_output(std::string_view name, std::unique_ptr<IMemoryRegion> memory)
{
    const std::size_t index = _impl->output_names.get_index(name);
    const ValueId     value = _impl->model->ir.outputs[index];
    with_error_context([&] { _impl->io_binding.bind(value, std::move(memory)); }, "output '{}'", name);
    _impl->output_buffers.bind(index, nullptr, 0);
    _impl->output_buffers.keep_on_device(index, _impl->io_binding.is_bound(value));
}

MemoryRequirements Session::reshape()
{
    _impl->require_inputs(false);
    _impl->reshape();
    MemoryRequirements requirements = _impl->arena.get_requirements();
    requirements.reshape_bytes      = _impl->inference.get_subgraph_bytes();
    for (const ValueId output : _impl->model->ir.outputs)
    {
        requirements.output_bytes += _impl->executor.get_assignment()[output].size_bytes;
    }
    return requirements;
}

Array Session::describe_output(std::string_view name)
{
    const std::size_t index = _impl->output_names.get_index(name);
    if (_impl->may_have_stale_shapes())
    {
        reshape();
    }
    const TensorDesc &output = _impl->inference.get_desc(_impl->model->ir.outputs[index]);
    return Array::describe(output.type, Shape(output.shape.begin(), output.shape.end()));
}

void Session::run()
{
    _impl->require_inputs(true);
    _impl->reshape();
    _impl->run({});
}

Plan Session::profile()
{
    _impl->require_inputs(true);
    Plan                report = plan();
    std::vector<double> seconds(report.nodes.size());
    _impl->run(seconds);
    for (std::size_t index = 0; index < seconds.size(); ++index)
    {
        report.nodes[index].seconds = seconds[index];
    }
    return report;
}

const Array &Session::output(std::size_t index) const
{
    const std::vector<ValueInfo> &outputs = _impl->model->outputs;
    TIDEPOOL_THROW_IF(index >= outputs.size(), "there is no output {}; the model has {}", index,
                      outputs.size());
    TIDEPOOL_THROW_IF(_impl->output_buffers[index].type() == DataType::UNKNOWN,
                      "output '{}' has no value, as the session has not run or its last run failed",
                      outputs[index].name);
    return _impl->output_buffers[index];
}

const Array &Session::output(std::string_view name) const
{
    return output(_impl->output_names.get_index(name));
}

const Array &Session::persistent(std::string_view name) const
{
    return _impl->persistent(_impl->persistent_names.get_index(name));
}

void Session::reset()
{
    for (std::size_t index = 0; index < _impl->model->persistents.size(); ++index)
    {
        _impl->persistent(index) = _impl->model->persistents[index].initial;
        _impl->has_new_inputs    = true;
    }
}

Plan Session::plan()
{
    reshape();
    return make_plan_report(_impl->executor, _impl->arena);
}

IMemoryManager &Session::memory_manager() const
{
    return _impl->arena.get_manager();
}

void Session::trim()
{
    _impl->inference.trim();
    for (std::size_t index = 0; index < _impl->model->persistents.size(); ++index)
    {
        _impl->persistent(index) = copy_array(_impl->persistent(index));
    }
    _impl->output_buffers.trim(_impl->inputs);
    _impl->io_binding.trim();
    memory_manager().trim();
}
} // namespace arm_compute::graph
