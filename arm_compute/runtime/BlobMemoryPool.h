#pragma once

#include "arm_compute/core/Export.h"
#include "arm_compute/runtime/ResizableMemoryPool.h"

namespace arm_compute
{
/// A pool with one region per blob. A mapping is a blob index.
class TIDEPOOL_EXPORT BlobMemoryPool : public ResizableMemoryPool
{
public:
    BlobMemoryPool(IAllocator *allocator, const Blocks &blobs) : ResizableMemoryPool(allocator, blobs) {}

    const Blocks &info() const { return *blocks(); }

    MappingType mapping_type() const override { return MappingType::BLOBS; }

protected:
    std::unique_ptr<IMemoryPool> make_pool(IAllocator *allocator, const Blocks &blobs) const override
    {
        return std::make_unique<BlobMemoryPool>(allocator, blobs);
    }
};
} // namespace arm_compute
