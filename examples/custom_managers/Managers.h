// A lifetime manager, a pool manager and an allocator, written against the public headers alone. Growth,
// trimming, budgets and statistics work with them as with the library's own.
#pragma once

#include "arm_compute/runtime/Allocator.h"
#include "arm_compute/runtime/IPoolManager.h"
#include "arm_compute/runtime/ISimpleLifetimeManager.h"
#include "arm_compute/runtime/OffsetMemoryPool.h"

#include <algorithm>
#include <iostream>
#include <mutex>
#include <stdexcept>
#include <utility>

namespace example
{
using namespace arm_compute;

/// Gives every tensor its own memory, so every intermediate result can be inspected after a run.
class UnsharedLifetimeManager final : public ISimpleLifetimeManager
{
public:
    MappingType mapping_type() const override { return MappingType::OFFSETS; }

    std::unique_ptr<IMemoryPool> create_pool(IAllocator *allocator) override
    {
        return std::make_unique<OffsetMemoryPool>(allocator, _block);
    }

    // These two let trim(), and a plan that the budget rejects, lower the size of later pools.
    Blocks high_water_mark() const override { return {_block}; }
    void   set_high_water_mark(Blocks &&blocks) noexcept override
    {
        _block = blocks.empty() ? BlobInfo() : blocks[0];
    }

private:
    bool needs_blobs() const override { return false; }

    void update_blobs_and_mappings() override
    {
        std::size_t end = 0;
        for (const auto &[id, element] : _active_elements)
        {
            const std::size_t alignment = std::max<std::size_t>(element.alignment, 1);
            const std::size_t offset    = (end + alignment - 1) / alignment * alignment;

            _active_group->mappings()[element.handle] = offset;

            end              = offset + element.size;
            _block.size      = std::max(_block.size, end);
            _block.alignment = std::max(_block.alignment, alignment);
        }
    }

    BlobInfo _block;
};

/// Manages a single pool, and throws where the library's manager would wait for it.
class NonBlockingPoolManager final : public IPoolManager
{
public:
    IMemoryPool *lock_pool() override
    {
        const std::lock_guard lock(_mutex);
        require_unlocked();
        _is_locked = _pool != nullptr;
        return _pool.get();
    }

    void unlock_pool(IMemoryPool * /*pool*/) override
    {
        const std::lock_guard lock(_mutex);
        _is_locked = false;
    }

    void register_pool(std::unique_ptr<IMemoryPool> pool) override
    {
        const std::lock_guard lock(_mutex);
        if (_pool != nullptr)
        {
            throw std::runtime_error("there is room for one pool only");
        }
        _pool = std::move(pool);
    }

    std::unique_ptr<IMemoryPool> release_pool() override
    {
        const std::lock_guard lock(_mutex);
        require_unlocked();
        return std::move(_pool);
    }

    void clear_pools() override { release_pool(); }

    std::size_t num_pools() const override
    {
        const std::lock_guard lock(_mutex);
        return _pool != nullptr ? 1 : 0;
    }

private:
    void require_unlocked() const
    {
        if (_is_locked)
        {
            throw std::runtime_error("the pool is in use");
        }
    }

    mutable std::mutex           _mutex;
    std::unique_ptr<IMemoryPool> _pool;
    bool                         _is_locked = false;
};

/// Starts every block on a page of its own, and reports it.
class PageAllocator final : public Allocator
{
public:
    std::unique_ptr<IMemoryRegion> make_region(std::size_t size, std::size_t alignment) override
    {
        constexpr std::size_t page_bytes = 4096;
        std::cout << "  allocating " << size << " bytes\n";
        return Allocator::make_region(size, std::max(alignment, page_bytes));
    }
};
} // namespace example
