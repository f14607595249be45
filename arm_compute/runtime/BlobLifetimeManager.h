#pragma once

#include "arm_compute/core/Export.h"
#include "arm_compute/runtime/ISimpleLifetimeManager.h"

namespace arm_compute
{
/// Assigns tensors to separate blobs by size and lifetime. No blob is larger than the largest tensor, which
/// suits a device with a maximum allocation size.
class TIDEPOOL_EXPORT BlobLifetimeManager : public ISimpleLifetimeManager
{
public:
    using info_type = Blocks;

    /// The high-water mark of each blob since the last trim(), largest first. Do not read it while another
    /// thread plans.
    const info_type &info() const { return _blobs; }

    std::unique_ptr<IMemoryPool> create_pool(IAllocator *allocator) override;
    MappingType                  mapping_type() const override { return MappingType::BLOBS; }

    Blocks high_water_mark() const override { return _blobs; }
    void   set_high_water_mark(Blocks &&blocks) noexcept override { _blobs = std::move(blocks); }

protected:
    void update_blobs_and_mappings() override;

private:
    Blocks _blobs;
};
} // namespace arm_compute
