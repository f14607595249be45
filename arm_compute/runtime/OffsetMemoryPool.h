#pragma once

#include "arm_compute/core/Export.h"
#include "arm_compute/runtime/ResizableMemoryPool.h"

namespace arm_compute
{
/// A pool with one region. A mapping is a byte offset into it.
class TIDEPOOL_EXPORT OffsetMemoryPool : public ResizableMemoryPool
{
public:
    OffsetMemoryPool(IAllocator *allocator, BlobInfo block) : ResizableMemoryPool(allocator, {block}) {}

    const BlobInfo &info() const { return blocks()->front(); }

    MappingType mapping_type() const override { return MappingType::OFFSETS; }

protected:
    std::unique_ptr<IMemoryPool> make_pool(IAllocator *allocator, const Blocks &blocks) const override
    {
        return std::make_unique<OffsetMemoryPool>(allocator, blocks.empty() ? BlobInfo() : blocks.front());
    }
};
} // namespace arm_compute
