#include "python/native/SessionPool.h"

#include "src/runtime/scheduler/ThreadCount.h"

namespace arm_compute::python
{
SessionPool::SessionPool(graph::Model model, unsigned int thread_count,
                         std::optional<std::size_t> budget_bytes)
    : _model(std::move(model)), _scheduler(create_scheduler(thread_count)), _budget_bytes(budget_bytes)
{
}

SessionPool::~SessionPool()
{
    abandon_inherited_sessions();
}

graph::Session SessionPool::create_session() const
{
    graph::Session session(_model);
    session.set_scheduler(_scheduler);
    return session;
}

SessionPool::Sessions::iterator SessionPool::acquire_session()
{
    for (std::unique_lock lock(_mutex);; lock.lock())
    {
        abandon_inherited_sessions();
        if (!_idle.empty())
        {
            _busy.splice(_busy.begin(), _idle, _idle.begin());
            return _busy.begin();
        }
        if (!_budget_bytes || _busy.empty())
        {
            graph::Session session = create_session();
            session.memory_manager().set_budget(_budget_bytes);
            return _busy.insert(_busy.begin(), std::move(session));
        }
        const std::uint32_t release_count = _release_count;
        lock.unlock();
        _release_count.wait(release_count);
    }
}

void SessionPool::release_session(Sessions::iterator session)
{
    const std::lock_guard lock(_mutex);
    _idle.splice(_idle.begin(), _busy, session);
    ++_release_count;
    _release_count.notify_all();
}

void SessionPool::abandon_inherited_sessions()
{
    if (const unsigned int generation = platform::get_fork_generation(); generation != _fork_generation)
    {
        // The parent's other threads left these in the middle of a run, so they cannot even be destroyed.
        std::ignore      = new Sessions(std::exchange(_busy, {}));
        _fork_generation = generation;
    }
}

MemoryStatistics SessionPool::sum_statistics() const
{
    MemoryStatistics total{.growths = _earlier_growth_count};
    for (const Sessions *const sessions : {&_idle, &_busy})
    {
        for (const graph::Session &session : *sessions)
        {
            const MemoryStatistics statistics = session.memory_manager().statistics();
            total.planned_bytes += statistics.planned_bytes;
            total.lower_bound_bytes += statistics.lower_bound_bytes;
            total.unshared_bytes += statistics.unshared_bytes;
            total.held_bytes += statistics.held_bytes;
            total.peak_bytes += statistics.peak_bytes;
            total.growths += statistics.growths;
        }
    }
    total.peak_bytes = std::max(total.peak_bytes, _earlier_peak_bytes);
    return total;
}

MemoryStatistics SessionPool::get_statistics()
{
    const std::lock_guard lock(_mutex);
    abandon_inherited_sessions();
    return sum_statistics();
}

void SessionPool::trim()
{
    const std::lock_guard lock(_mutex);
    abandon_inherited_sessions();
    _earlier_peak_bytes = sum_statistics().peak_bytes;
    for (; _idle.size() > 1; _idle.pop_back())
    {
        _earlier_growth_count += _idle.back().memory_manager().statistics().growths;
    }
    if (!_idle.empty())
    {
        // The last inputs are dangling, and would keep any output buffer that they point into.
        for (const graph::ValueInfo &input : _model.inputs())
        {
            graph::Shape shape;
            for (const graph::Dimension &axis : input.shape.value_or(std::vector<graph::Dimension>()))
            {
                shape.push_back(axis.extent.value_or(0));
            }
            _idle.front().set_input(input.name, graph::Array::describe(input.type, shape));
        }
        _idle.front().trim();
    }
}
} // namespace arm_compute::python
