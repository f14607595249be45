#pragma once

#include "arm_compute/graph/Plan.h"
#include "arm_compute/runtime/MemoryGroup.h"
#include "src/executor/Executor.h"
#include "src/runtime/memory/Group.h"

#include <deque>

namespace arm_compute
{
/// Holds an executor's buffers in a memory group, so that a lifetime manager plans them and a pool backs
/// them.
class Arena final : private BufferPlanner
{
public:
    /// If `manager` is null, the arena creates one with a single pool.
    Arena(const Backend &backend, std::shared_ptr<IMemoryManager> manager);

    /// Executor::plan(). If it throws, the manager keeps the previous memory plan.
    void plan(Executor &executor, int thread_count);

    /// Acquires the memory and calls Executor::run(). `external_views` is indexed by ValueId.
    void run(const Executor &executor, Views external_views, IScheduler *scheduler,
             std::span<double> node_seconds = {});

    IMemoryManager &get_manager() const { return *_manager; }

    /// Sets only arena_bytes and lower_bound_bytes.
    graph::MemoryRequirements get_requirements() const;

    std::size_t get_size_bytes(BufferId buffer) const { return _buffers[buffer].size_bytes; }

    /// The offset or blob index that the lifetime manager assigned.
    std::size_t get_mapping(BufferId buffer) { return _group.mappings().at(_buffers[buffer].memory.get()); }

private:
    struct Buffer final : IMemoryManageable
    {
        using IMemoryManageable::record_access;

        void associate_memory_group(IMemoryGroup * /*group*/) override {}

        std::unique_ptr<IMemory> memory;
        std::size_t              size_bytes = 0;
        bool                     is_open    = false;
    };

    BufferId open_buffer(std::size_t size_bytes) override;
    void     close_buffer(BufferId buffer) override;

    const Backend                  &_backend;
    std::unique_ptr<IAllocator>     _allocator;
    std::shared_ptr<IMemoryManager> _manager;
    // The group is destroyed first, so that the buffers do not unregister one by one.
    std::deque<Buffer> _buffers;
    memory::Group      _group;
    std::size_t        _buffer_count = 0;
};

/// The launches of the current plan, and the storage that they read and write.
graph::Plan make_plan_report(Executor &executor, Arena &arena);
} // namespace arm_compute
