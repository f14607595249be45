// The thread pool behind CPPScheduler.
//
// OpenMP and pthreadpool both end each job with a barrier for every thread. When another process occupies one
// of the cores, each layer then waits for a time slice. Here the caller uses work stealing: it reclaims any
// partition that its worker has not started, so a busy core costs no more than its work.
#pragma once

#include "src/platform/CpuSet.h"

#include <atomic>
#include <exception>
#include <functional>
#include <list>
#include <thread>

namespace arm_compute
{
class ThreadPool
{
public:
    using Task = std::function<void(unsigned int)>;

    ThreadPool()                              = default;
    ThreadPool(const ThreadPool &)            = delete;
    ThreadPool &operator=(const ThreadPool &) = delete;
    ~ThreadPool();

    /// The cores that this thread may run on, or could before pin_thread() was called for it.
    static platform::CpuSet get_usable_cores();

    /// Calls `task` with each index below `task_count`, on up to `thread_count` threads including the caller,
    /// and rethrows the first exception. If the pool is busy, the caller runs all the tasks itself.
    void run(unsigned int task_count, unsigned int thread_count, const Task &task);

    /// Pins thread `thread_index` to `core`; 0 is the caller. Call this while no job is running.
    void pin_thread(unsigned int thread_index, int core);

    /// Joins the workers unless a job is running. After that, every caller runs all its tasks itself.
    void stop_if_idle();

private:
    struct Job;

    /// On a cache line of its own, which only it and the caller touch.
    class alignas(64) Worker
    {
    public:
        explicit Worker(unsigned int thread_index);
        ~Worker();

        void submit_job(Job &job);
        /// Runs the worker's partition on this thread if the worker has not started it.
        void reclaim_job();
        void wait_until_idle() const;

        std::thread::native_handle_type get_native_handle() { return _thread.native_handle(); }

    private:
        enum class State : int
        {
            Idle,
            Submitted,
            Busy,
            Stopping
        };

        void run_worker_loop();
        void set_state(State state);
        void wait_while(State state) const;

        unsigned int       _thread_index;
        Job               *_job = nullptr;
        std::atomic<State> _state{State::Idle};
        std::thread        _thread;
    };

    void create_workers(unsigned int thread_count);

    bool try_acquire();
    void release() { _busy_token = 0; }

    /// Abandons the workers if they belong to an ancestor process, as this one cannot wake or join them.
    void abandon_inherited_workers();

    /// One more than the fork generation while a job runs, so that a child process does not inherit the job.
    std::atomic<unsigned int> _busy_token{0};
    std::list<Worker>         _workers;
    unsigned int              _worker_fork_generation = 0;
};
} // namespace arm_compute
