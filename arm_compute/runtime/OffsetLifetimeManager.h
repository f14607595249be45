#pragma once

#include "arm_compute/core/Export.h"
#include "arm_compute/runtime/ISimpleLifetimeManager.h"

#include <optional>

namespace arm_compute
{
/// Packs tensors into one block, by size and lifetime.
class TIDEPOOL_EXPORT OffsetLifetimeManager : public ISimpleLifetimeManager
{
public:
    using info_type = BlobInfo;

    /// Uses the fast heuristic planner.
    OffsetLifetimeManager() = default;

    /// Searches for a smaller plan of each lifetime set, within `limits`. Planning throws if a set exceeds
    /// `limits.capacity`.
    explicit OffsetLifetimeManager(const planner::SearchLimits &limits) : _search(limits) {}

    /// The block's high-water mark since the last trim(). Do not read it while another thread plans.
    const info_type &info() const { return _block; }

    std::unique_ptr<IMemoryPool> create_pool(IAllocator *allocator) override;
    MappingType                  mapping_type() const override { return MappingType::OFFSETS; }

    Blocks high_water_mark() const override { return {_block}; }
    void   set_high_water_mark(Blocks &&blocks) noexcept override
    {
        _block = blocks.empty() ? BlobInfo() : blocks.front();
    }

protected:
    void update_blobs_and_mappings() override;
    bool needs_blobs() const override { return false; }

private:
    std::optional<planner::SearchLimits> _search;
    BlobInfo                             _block;
};
} // namespace arm_compute
