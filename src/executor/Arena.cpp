#include "src/executor/Arena.h"

#include "arm_compute/runtime/MemoryManagerOnDemand.h"
#include "arm_compute/runtime/OffsetLifetimeManager.h"
#include "arm_compute/runtime/PoolManager.h"
#include "src/core/ScopeFail.h"

namespace arm_compute
{
namespace
{
std::shared_ptr<IMemoryManager> make_manager(IAllocator &allocator)
{
    auto manager = std::make_shared<MemoryManagerOnDemand>(std::make_shared<OffsetLifetimeManager>(),
                                                           std::make_shared<PoolManager>());
    manager->populate(allocator, 1);
    return manager;
}
} // namespace

// As with a function's workspace, a thread that already holds one of the manager's pools gets a scratch pool.
Arena::Arena(const Backend &backend, std::shared_ptr<IMemoryManager> manager)
    : _backend(backend), _allocator(backend.make_allocator()),
      _manager(manager != nullptr ? std::move(manager) : make_manager(*_allocator)),
      _group(_manager, MemoryGroup::Role::Scratch)
{
}

void Arena::plan(Executor &executor, int thread_count)
{
    const ScopeFail rollback([&] { _group.drop_recorded(); });

    // The group is planned as soon as no lifetime is open, so an empty buffer encloses all the others.
    _buffer_count = 0;
    open_buffer(0);
    executor.plan(thread_count, *this);
    for (BufferId buffer = _buffer_count; buffer-- > 0;)
    {
        close_buffer(buffer);
    }
}

BufferId Arena::open_buffer(std::size_t size_bytes)
{
    Buffer &buffer = _buffer_count < _buffers.size() ? _buffers[_buffer_count] : _buffers.emplace_back();
    if (buffer.memory == nullptr)
    {
        buffer.memory = _backend.make_memory();
    }
    _group.manage(&buffer);
    buffer.size_bytes = size_bytes;
    buffer.is_open    = true;
    return _buffer_count++;
}

void Arena::close_buffer(BufferId buffer)
{
    Buffer &closed = _buffers[buffer];
    if (std::exchange(closed.is_open, false))
    {
        _group.finalize_memory(&closed, *closed.memory, closed.size_bytes, _backend.alignment());
    }
}

void Arena::run(const Executor &executor, Views external_views, IScheduler *scheduler,
                std::span<double> node_seconds)
{
    const MemoryGroupResourceScope scope(_group);
    for (BufferId buffer = 0; _group.is_checked() && buffer < _buffer_count; ++buffer)
    {
        _buffers[buffer].record_access();
    }
    const auto resolve_storage = [&](Executor::Storage storage)
    {
        return storage.is_buffer ? _backend.get_view(*_buffers[storage.index].memory->region())
                                 : external_views[storage.index];
    };
    executor.run(std::cref(resolve_storage), scheduler, node_seconds);
}

graph::MemoryRequirements Arena::get_requirements() const
{
    const memory::PoolRequirement &requirement =
        *(*memory::Group::find_managed_tensor(_buffers.front())->lifetime_set)->requirement;
    return {memory::get_total_bytes(requirement.blocks), requirement.lower_bound};
}
} // namespace arm_compute
