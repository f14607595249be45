#include "src/runtime/memory/Scratch.h"

#include "src/core/ScopeFail.h"

namespace arm_compute::memory
{
Scratch::ScopedAcquire::ScopedAcquire(Scratch &scratch)
{
    if (scratch._group && scratch._size > 0)
    {
        _scope.emplace(*scratch._group);
        scratch.record_access();
    }
    if (scratch._size > 0)
    {
        _view = scratch._backend->get_view(*scratch._memory->region());
    }
}

Scratch::Scratch(std::shared_ptr<const Backend> backend, std::shared_ptr<IMemoryManager> manager)
    : _backend(std::move(backend)), _memory(_backend->make_memory())
{
    if (manager != nullptr)
    {
        _group.emplace(std::move(manager), MemoryGroup::Role::Scratch);
    }
}

void Scratch::resize(std::size_t size)
{
    if (!_group)
    {
        if (size > (_memory->region() != nullptr ? _memory->region()->size() : 0))
        {
            _memory->set_owned_region(_backend->make_region(size));
        }
    }
    else if (size == 0)
    {
        leave_group();
    }
    else if (size != _size)
    {
        const ScopeFail undo([&] { _group->drop_recorded(); });
        _group->manage(this, "scratch");
        _group->finalize_memory(this, *_memory, size, _backend->alignment());
    }
    _size = size;
}
} // namespace arm_compute::memory
