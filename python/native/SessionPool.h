#pragma once

#include "arm_compute/graph/Session.h"
#include "src/platform/Fork.h"

#include <atomic>
#include <list>
#include <mutex>

namespace arm_compute::python
{
/// Gives each concurrent caller its own session of one model. Thread-safe, and usable after fork().
class SessionPool
{
public:
    /// Exclusive use of a session, until it is destroyed.
    class Lease
    {
    public:
        explicit Lease(SessionPool &pool) : _pool(pool), _session(pool.acquire_session()) {}
        Lease(const Lease &)            = delete;
        Lease &operator=(const Lease &) = delete;
        ~Lease() { _pool.release_session(_session); }

        graph::Session &operator*() const { return *_session; }

    private:
        SessionPool                        &_pool;
        std::list<graph::Session>::iterator _session;
    };

    /// A `thread_count` of 0 selects the global scheduler. With `budget_bytes` there is only one session, for
    /// which callers wait, so that the budget bounds the whole pool.
    SessionPool(graph::Model model, unsigned int thread_count, std::optional<std::size_t> budget_bytes);
    ~SessionPool();

    const graph::Model &get_model() const { return _model; }

    /// Creates a session outside the pool, with the same scheduler and no budget.
    graph::Session create_session() const;

    /// Returns the totals of the sessions.
    MemoryStatistics get_statistics();

    /// Trims the most recently used idle session, and destroys the other idle ones.
    void trim();

private:
    using Sessions = std::list<graph::Session>;

    Sessions::iterator acquire_session();
    void               release_session(Sessions::iterator session);

    // These require `_mutex`.
    void             abandon_inherited_sessions();
    MemoryStatistics sum_statistics() const;

    graph::Model                _model;
    std::shared_ptr<IScheduler> _scheduler;
    std::optional<std::size_t>  _budget_bytes;

    platform::ForkSafeMutex<std::mutex> _mutex;
    /// Most recently used first, as its plan is the most likely to fit and its arena to be in cache.
    Sessions     _idle;
    Sessions     _busy;
    unsigned int _fork_generation = platform::get_fork_generation();
    /// Waiters sleep on it. A condition variable would keep a record of waiters that a forked child lacks.
    std::atomic<std::uint32_t> _release_count{0};

    // The history of the sessions that trim() has destroyed.
    std::size_t _earlier_peak_bytes   = 0;
    std::size_t _earlier_growth_count = 0;
};
} // namespace arm_compute::python
