#include "arm_compute/runtime/PoolManager.h"

#include "src/core/ErrorFormat.h"
#include "src/platform/Fork.h"

#include <algorithm>
#include <mutex>
#include <utility>

namespace arm_compute
{
namespace
{
/// A thread that is waiting for a pool. The waiters form a list through their own stack frames.
struct Waiter
{
    explicit Waiter(const PoolManager *awaited) : manager(awaited)
    {
        // An inherited list points into the stacks of threads that this process does not have.
        const unsigned int generation = platform::get_fork_generation();
        next = std::exchange(list_fork_generation, generation) == generation ? head : nullptr;
        head = this;
    }

    ~Waiter()
    {
        Waiter **link = &head;
        while (*link != this)
        {
            link = &(*link)->next;
        }
        *link = next;
    }

    /// The manager that `thread` waits for, or null.
    static const PoolManager *find_awaited_manager(std::thread::id thread)
    {
        const Waiter *waiter = head;
        while (waiter != nullptr && waiter->thread != thread)
        {
            waiter = waiter->next;
        }
        return waiter != nullptr ? waiter->manager : nullptr;
    }

    static inline Waiter      *head                 = nullptr;
    static inline unsigned int list_fork_generation = 0;

    std::thread::id    thread = std::this_thread::get_id();
    const PoolManager *manager;
    Waiter            *next;
};

// A deadlock can span several managers, so they share one lock. It is held only to move list nodes.
constinit platform::ForkSafeMutex<std::mutex> pool_list_mutex;

/// Identifies each deadlock search, which marks the managers that it visits and so allocates nothing.
std::uint64_t search_count = 0;
} // namespace

IMemoryPool *PoolManager::lock_pool()
{
    std::unique_lock lock(pool_list_mutex);
    while (_free.empty())
    {
        TIDEPOOL_THROW_IF(
            _held.empty(),
            "acquire: the memory manager has no pools; call populate(allocator, 1) on it first");
        const Waiter waiter(this);
        TIDEPOOL_THROW_IF(!can_become_available(++search_count),
                          "acquire: all {} of the manager's pools are held by this thread or by threads that "
                          "are themselves waiting{}; release() a group first, or populate() with a pool for "
                          "each group that is held at once",
                          _held.size(),
                          platform::get_fork_generation() > 0 ? " or did not survive fork()" : "");
        const std::uint32_t change_count = _change_count;
        lock.unlock();
        _change_count.wait(change_count);
        lock.lock();
    }
    _held.splice(_held.begin(), _free, _free.begin());
    _held.front().holder                 = std::this_thread::get_id();
    _held.front().holder_fork_generation = platform::get_fork_generation();
    return _held.front().pool.get();
}

void PoolManager::unlock_pool(IMemoryPool *pool)
{
    const std::lock_guard lock(pool_list_mutex);
    const auto            entry =
        std::ranges::find_if(_held, [&](const Entry &held) { return held.pool.get() == pool; });
    TIDEPOOL_THROW_IF(entry == _held.end(), "unlock_pool: the pool is not locked by this manager");
    _free.splice(_free.begin(), _held, entry);
    notify_waiters();
}

void PoolManager::register_pool(std::unique_ptr<IMemoryPool> pool)
{
    TIDEPOOL_THROW_IF(pool == nullptr, "register_pool: the pool is null");
    const std::lock_guard lock(pool_list_mutex);
    _free.push_front({std::move(pool), {}});
    notify_waiters();
}

std::unique_ptr<IMemoryPool> PoolManager::release_pool()
{
    const std::lock_guard lock(pool_list_mutex);
    require_all_free("release_pool");
    if (_free.empty())
    {
        return nullptr;
    }
    std::unique_ptr<IMemoryPool> pool = std::move(_free.front().pool);
    _free.pop_front();
    notify_waiters();
    return pool;
}

void PoolManager::clear_pools()
{
    std::list<Entry>      cleared; // Freed after the lock is dropped.
    const std::lock_guard lock(pool_list_mutex);
    require_all_free("clear");
    cleared.swap(_free);
    notify_waiters();
}

std::size_t PoolManager::num_pools() const
{
    const std::lock_guard lock(pool_list_mutex);
    return _free.size() + _held.size();
}

bool PoolManager::can_become_available(std::uint64_t search) const
{
    // A waiter on a manager with a free pool, or with none at all, is about to wake.
    if (!_free.empty() || _held.empty())
    {
        return true;
    }
    if (std::exchange(_last_search, search) == search)
    {
        return false;
    }
    const auto can_release = [&](const Entry &held)
    {
        if (platform::is_thread_lost_to_fork(held.holder, held.holder_fork_generation))
        {
            return false;
        }
        const PoolManager *awaited = Waiter::find_awaited_manager(held.holder);
        return awaited == nullptr || awaited->can_become_available(search);
    };
    return std::ranges::any_of(_held, can_release);
}

void PoolManager::notify_waiters()
{
    ++_change_count;
    _change_count.notify_all();
}

void PoolManager::require_all_free(const char *call) const
{
    TIDEPOOL_THROW_IF(!_held.empty(), "{}: a pool is in use; release() every group of the manager first",
                      call);
}
} // namespace arm_compute
