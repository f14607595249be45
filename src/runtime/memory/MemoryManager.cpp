#include "arm_compute/runtime/MemoryManagerOnDemand.h"
#include "src/core/ErrorFormat.h"
#include "src/platform/Files.h"
#include "src/runtime/memory/CheckedMode.h"
#include "src/runtime/memory/PoolAccounting.h"

#include <algorithm>

namespace arm_compute
{
IMemoryManager::IMemoryManager() : _accounting(std::make_unique<memory::PoolAccounting>(*this))
{
    if (platform::get_environment_variable("TIDEPOOL_CHECK_MEMORY") == "1")
    {
        enable_checks();
    }
}

IMemoryManager::~IMemoryManager() = default;

void IMemoryManager::trim()
{
    _accounting->trim();
}

void IMemoryManager::set_budget(std::optional<std::size_t> bytes)
{
    _accounting->set_budget(bytes);
}

std::optional<std::size_t> IMemoryManager::budget() const
{
    return _accounting->budget();
}

MemoryStatistics IMemoryManager::statistics() const
{
    return _accounting->statistics();
}

void IMemoryManager::enable_checks()
{
    memory::is_any_manager_checked = true;
    _is_checked                    = true;
}

MemoryManagerOnDemand::MemoryManagerOnDemand(std::shared_ptr<ILifetimeManager> lifetime_manager,
                                             std::shared_ptr<IPoolManager>     pool_manager)
    : _lifetime_manager(std::move(lifetime_manager)), _pool_manager(std::move(pool_manager))
{
    TIDEPOOL_THROW_IF(_lifetime_manager == nullptr || _pool_manager == nullptr,
                      "MemoryManagerOnDemand: the {} manager is null",
                      _lifetime_manager == nullptr ? "lifetime" : "pool");
}

void MemoryManagerOnDemand::populate(IAllocator &allocator, std::size_t num_pools)
{
    get_accounting().populate(allocator, std::max<std::size_t>(num_pools, 1));
}

void MemoryManagerOnDemand::clear()
{
    get_accounting().clear();
}
} // namespace arm_compute
