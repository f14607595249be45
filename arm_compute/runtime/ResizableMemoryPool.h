#pragma once

#include "arm_compute/core/Export.h"
#include "arm_compute/runtime/IAllocator.h"
#include "arm_compute/runtime/IMemoryPool.h"

#include <atomic>
#include <memory>
#include <vector>

namespace arm_compute
{
/// Base class of the offset and blob pools: resizable blocks from an allocator.
class TIDEPOOL_EXPORT ResizableMemoryPool : public IMemoryPool
{
public:
    ~ResizableMemoryPool() override;

    /// Throws if a mapping is outside the pool.
    void acquire(MemoryMappings &handles) override;
    void release(MemoryMappings &handles) override;

    std::unique_ptr<IMemoryPool> duplicate() override;
    std::unique_ptr<IMemoryPool> make_scratch_pool() override;

    const Blocks *blocks() const override { return &_blocks; }
    /// If an allocation fails, the blocks that were freed stay empty.
    void resize(const Blocks &blocks) override;
    bool can_shrink() const override { return !_is_in_use && !_allocator_token.expired(); }

protected:
    ResizableMemoryPool(IAllocator *allocator, const Blocks &blocks);

    virtual std::unique_ptr<IMemoryPool> make_pool(IAllocator *allocator, const Blocks &blocks) const = 0;

private:
    void require_allocator() const;
    void free_block(std::size_t index);

    IAllocator                                 *_allocator;
    std::weak_ptr<const void>                   _allocator_token;
    std::atomic<bool>                           _is_in_use{false};
    Blocks                                      _blocks;
    std::vector<std::unique_ptr<IMemoryRegion>> _regions; // Null for an empty block.
};
} // namespace arm_compute
