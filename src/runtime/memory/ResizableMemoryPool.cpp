#include "arm_compute/runtime/ResizableMemoryPool.h"

#include "src/core/ErrorFormat.h"
#include "src/platform/System.h"
#include "src/runtime/memory/Blocks.h"

namespace arm_compute
{
ResizableMemoryPool::ResizableMemoryPool(IAllocator *allocator, const Blocks &blocks) : _allocator(allocator)
{
    TIDEPOOL_THROW_IF(allocator == nullptr, "a memory pool needs an allocator, but it is null");
    _allocator_token = allocator->get_lifetime_token();
    ResizableMemoryPool::resize(blocks);
}

ResizableMemoryPool::~ResizableMemoryPool()
{
    for (std::size_t index = 0; index < _regions.size(); ++index)
    {
        free_block(index);
    }
}

void ResizableMemoryPool::acquire(MemoryMappings &handles)
{
    _is_in_use = true;
    for (const auto &[handle, mapping] : handles)
    {
        const auto [index, offset] = memory::decode_mapping(mapping_type(), mapping);
        TIDEPOOL_THROW_IF(index >= _blocks.size() || offset > _blocks[index].size,
                          "acquire: the pool has no offset {} in block {}", offset, index);
        if (_regions[index] == nullptr)
        {
            handle->set_region(nullptr);
        }
        else
        {
            handle->set_subregion(*_regions[index], offset);
        }
    }
}

void ResizableMemoryPool::release(MemoryMappings &handles)
{
    for (const auto &mapping : handles)
    {
        mapping.first->set_region(nullptr);
    }
    _is_in_use = false;
}

std::unique_ptr<IMemoryPool> ResizableMemoryPool::duplicate()
{
    require_allocator();
    return make_pool(_allocator, _blocks);
}

std::unique_ptr<IMemoryPool> ResizableMemoryPool::make_scratch_pool()
{
    require_allocator();
    return make_pool(_allocator, {});
}

void ResizableMemoryPool::resize(const Blocks &blocks)
{
    const auto get_requested = [&](std::size_t index)
    { return index < blocks.size() ? blocks[index] : BlobInfo(); };
    const auto is_unchanged = [&](std::size_t index)
    {
        return _blocks[index].size == get_requested(index).size &&
               _blocks[index].alignment >= get_requested(index).alignment;
    };

    // An offset pool keeps its single block, even if that is empty.
    const std::size_t count = std::max(blocks.size(), std::min<std::size_t>(_blocks.size(), 1));
    _regions.reserve(count);
    _blocks.resize(std::max(count, _blocks.size()));
    _regions.resize(_blocks.size());

    for (std::size_t index = 0; index < blocks.size(); ++index)
    {
        if (!is_unchanged(index) && blocks[index].size > 0)
        {
            require_allocator(); // Before any block is freed.
        }
    }
    for (std::size_t index = 0; index < _blocks.size(); ++index)
    {
        if (!is_unchanged(index))
        {
            free_block(index);
        }
    }
    _blocks.resize(count);
    _regions.resize(count);

    for (std::size_t index = 0; index < blocks.size(); ++index)
    {
        if (_regions[index] == nullptr && blocks[index].size > 0)
        {
            std::unique_ptr<IMemoryRegion> region =
                _allocator->make_region(blocks[index].size, blocks[index].alignment);
            TIDEPOOL_THROW_AS_IF(OutOfMemoryError, region == nullptr || region->size() < blocks[index].size,
                                 "out of memory: the allocator did not give a pool its {} bytes",
                                 blocks[index].size);
            _regions[index] = std::move(region);
        }
        _blocks[index] = blocks[index];
    }
}

void ResizableMemoryPool::require_allocator() const
{
    TIDEPOOL_THROW_IF(
        _allocator_token.expired(),
        "a pool has to grow, but the allocator given to populate() was destroyed; keep it alive, "
        "or clear() and populate() again");
}

void ResizableMemoryPool::free_block(std::size_t index)
{
    // Checked mode may have poisoned the bytes, which the allocator may reuse.
    if (_regions[index] != nullptr && _regions[index]->buffer() != nullptr)
    {
        platform::set_memory_poisoned(
            {static_cast<std::byte *>(_regions[index]->buffer()), _blocks[index].size}, false);
    }
    _regions[index].reset();
    _blocks[index] = BlobInfo();
}
} // namespace arm_compute
