#include "src/executor/Executor.h"

#include <chrono>

namespace arm_compute
{
Executor::Executor(const Executable &executable)
    : _executable(executable), _inference(executable), _assignment(executable, _inference),
      _operators(executable.node_count), _buffers(executable.ir.values.size())
{
}

StagingOperator &Executor::get_operator(const IrNode &node)
{
    std::unique_ptr<StagingOperator> &op = _operators[node.id];
    if (op == nullptr)
    {
        op = std::make_unique<StagingOperator>(node.operation, *_executable.backend);
    }
    return *op;
}

void Executor::plan(int thread_count, BufferPlanner &planner)
{
    _assignment.update();
    _launches.clear();
    _locations.clear();
    for (const IrNode *node : _assignment.get_scheduled_nodes())
    {
        const std::size_t time     = _launches.size();
        const std::span   operands = _assignment.gather_operands(*node);
        const std::size_t workspace_bytes =
            with_node_context(*node, [&] { return get_operator(*node).reshape(operands, thread_count); });
        _view_storage.resize(std::max(_view_storage.size(), 2 * operands.size()));

        for (auto output = node->outputs.begin(); output != node->outputs.end(); ++output)
        {
            // Two outputs of one node may be slices of one concatenation.
            const BufferAssignment::Entry *owner = find_buffer_owner(*output);
            const auto has_same_owner = [&](ValueId other) { return find_buffer_owner(other) == owner; };
            if (owner != nullptr && owner->first_use == time &&
                std::none_of(node->outputs.begin(), output, has_same_owner))
            {
                _buffers[owner->owner] = planner.open_buffer(owner->size_bytes);
            }
        }
        const Storage workspace =
            workspace_bytes > 0 ? Storage{true, planner.open_buffer(workspace_bytes)} : Storage();
        _launches.push_back({node, &get_operator(*node), workspace});
        if (_executable.reuses_buffers && workspace.is_buffer)
        {
            planner.close_buffer(workspace.index);
        }

        const std::size_t input_count = node->inputs.size();
        for (std::size_t index = 0; index < operands.size(); ++index)
        {
            const ValueId value = index >= input_count      ? node->outputs[index - input_count]
                                  : node->reads_data(index) ? node->inputs[index]
                                                            : no_value;
            _locations.push_back(locate(value));
            const BufferAssignment::Entry *owner = find_buffer_owner(value);
            if (_executable.reuses_buffers && owner != nullptr && owner->last_use == time)
            {
                planner.close_buffer(_buffers[owner->owner]);
            }
        }
    }
    _host_inputs.clear();
    std::ranges::copy_if(_assignment.get_host_values(), std::back_inserter(_host_inputs),
                         [&](ValueId value) { return _assignment[value].is_read; });
}

const BufferAssignment::Entry *Executor::find_buffer_owner(ValueId value) const
{
    const BufferAssignment::Entry *owner = value != no_value ? &_assignment.get_owner(value) : nullptr;
    return owner != nullptr && owner->kind == BufferAssignment::Kind::Arena && owner->size_bytes > 0
               ? owner
               : nullptr;
}

Executor::Location Executor::locate(ValueId value) const
{
    if (value == no_value || _assignment.get_owner(value).size_bytes == 0)
    {
        return {};
    }
    const BufferAssignment::Entry &entry     = _assignment[value];
    const bool                     is_buffer = find_buffer_owner(value) != nullptr;
    return {{is_buffer, is_buffer ? _buffers[entry.owner] : entry.owner}, entry.offset};
}

void Executor::run(const std::function<View(Storage)> &resolve_storage, IScheduler *scheduler,
                   std::span<double> node_seconds) const
{
    std::array<View, 20> stack_views;
    std::span<View>      view_storage = stack_views;
    std::unique_lock     lock(_view_storage_mutex, std::defer_lock);
    if (_view_storage.size() > stack_views.size())
    {
        lock.lock();
        view_storage = _view_storage;
    }

    using Clock            = std::chrono::steady_clock;
    const auto synchronize = [&]
    {
        _executable.backend->finish();
        return Clock::now();
    };
    const auto resolve = [&](const Location &location)
    {
        return location.storage.index != SIZE_MAX ? resolve_storage(location.storage) + location.offset
                                                  : View();
    };

    std::span locations = _locations;
    for (std::size_t index = 0; index < _launches.size(); ++index)
    {
        const Launch     &launch        = _launches[index];
        const std::size_t operand_count = launch.node->inputs.size() + launch.node->outputs.size();
        const std::span   views         = view_storage.first(operand_count);
        std::ranges::transform(locations.first(operand_count), views.begin(), resolve);
        locations = locations.subspan(operand_count);

        const RunContext        context{resolve({launch.workspace}), scheduler};
        const Clock::time_point start = node_seconds.empty() ? Clock::time_point() : synchronize();
        with_node_context(*launch.node,
                          [&] { launch.op->run(views, view_storage.subspan(operand_count), context); });
        if (!node_seconds.empty())
        {
            node_seconds[index] = std::chrono::duration<double>(synchronize() - start).count();
        }
    }
}

void Executor::check_last_run() const
{
    for (const Launch &launch : _executable.backend->is_host() ? std::span<const Launch>() : get_launches())
    {
        with_node_context(*launch.node, [&] { launch.op->get_operator().check_last_run(); });
    }
}
} // namespace arm_compute
