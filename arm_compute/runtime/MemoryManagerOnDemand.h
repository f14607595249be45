#pragma once

#include "arm_compute/core/Export.h"
#include "arm_compute/runtime/IMemoryGroup.h"
#include "arm_compute/runtime/IMemoryManager.h"

#include <memory>

namespace arm_compute
{
/// The standard memory manager.
class TIDEPOOL_EXPORT MemoryManagerOnDemand : public IMemoryManager
{
public:
    MemoryManagerOnDemand(std::shared_ptr<ILifetimeManager> lifetime_manager,
                          std::shared_ptr<IPoolManager>     pool_manager);

    ILifetimeManager *lifetime_manager() override { return _lifetime_manager.get(); }
    IPoolManager     *pool_manager() override { return _pool_manager.get(); }

    /// The pools start at the lifetime manager's high-water mark, and grow from `allocator` when a plan needs
    /// more. Throws, and creates none, if a lifetime is open or pools already exist.
    void populate(IAllocator &allocator, std::size_t num_pools) override;

    /// Throws while a group holds a pool.
    void clear() override;

private:
    std::shared_ptr<ILifetimeManager> _lifetime_manager;
    std::shared_ptr<IPoolManager>     _pool_manager;
};
} // namespace arm_compute
