#pragma once

#include "src/runtime/Backend.h"
#include "src/runtime/memory/Group.h"

#include <memory>
#include <optional>

namespace arm_compute::memory
{
/// A function's workspace: from a manager's pool for the duration of a run, or else owned permanently.
class Scratch final : private IMemoryManageable
{
public:
    /// Holds the memory for the duration of a scope.
    class ScopedAcquire
    {
    public:
        explicit ScopedAcquire(Scratch &scratch);

        /// Null if the size is 0.
        View view() const { return _view; }

    private:
        std::optional<MemoryGroupResourceScope> _scope;
        View                                    _view;
    };

    Scratch(std::shared_ptr<const Backend> backend, std::shared_ptr<IMemoryManager> manager);

    /// On failure the previous size stays in effect.
    void resize(std::size_t size);

private:
    void associate_memory_group(IMemoryGroup *) override {}

    std::shared_ptr<const Backend> _backend;
    std::unique_ptr<IMemory>       _memory;
    std::optional<Group>           _group;
    std::size_t                    _size = 0;
};
} // namespace arm_compute::memory
