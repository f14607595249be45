#include "src/runtime/scheduler/ThreadPool.h"

#include "src/core/ErrorFormat.h"
#include "src/core/ScopeFail.h"
#include "src/platform/Fork.h"
#include "src/platform/Singleton.h"

#include <algorithm>
#include <chrono>
#include <mutex>
#include <optional>

namespace arm_compute
{
namespace
{
/// Longer than the gap between two layers, and short enough that an idle program uses negligible CPU time.
constexpr std::chrono::microseconds time_before_sleeping{300};

/// Yielding takes a microsecond, which would be added to most layers. After this, the thread that is waited
/// for may need the core.
constexpr std::chrono::microseconds time_before_yielding{20};

constinit thread_local std::optional<platform::CpuSet> cores_before_pinning;

/// Held while a list of workers changes, so that a child process inherits a consistent one.
constinit platform::ForkSafeMutex<std::mutex> worker_list_mutex;
} // namespace

struct ThreadPool::Job
{
    void run_partition(unsigned int thread_index) noexcept
    {
        try
        {
            for (unsigned int index = thread_index; index < task_count; index += thread_count)
            {
                task(index);
            }
        }
        catch (...)
        {
            if (!has_failed.test_and_set())
            {
                error = std::current_exception();
            }
        }
    }

    const Task        &task;
    unsigned int       task_count;
    unsigned int       thread_count;
    std::atomic_flag   has_failed{};
    std::exception_ptr error{};
};

ThreadPool::~ThreadPool()
{
    abandon_inherited_workers();
}

platform::CpuSet ThreadPool::get_usable_cores()
{
    return cores_before_pinning ? *cores_before_pinning : platform::CpuSet::get_thread_affinity();
}

void ThreadPool::run(unsigned int task_count, unsigned int thread_count, const Task &task)
{
    Job job{task, task_count, std::min(task_count, thread_count)};
    if (job.thread_count <= 1 || !try_acquire())
    {
        job.thread_count = 1;
        job.run_partition(0);
    }
    else
    {
        const ScopeFail undo([&] { release(); });
        create_workers(job.thread_count);
        const auto end = std::next(_workers.begin(), job.thread_count - 1);
        std::for_each(_workers.begin(), end, [&](Worker &worker) { worker.submit_job(job); });
        job.run_partition(0);
        std::for_each(_workers.begin(), end, std::mem_fn(&Worker::reclaim_job));
        std::for_each(_workers.begin(), end, std::mem_fn(&Worker::wait_until_idle));
        release();
    }
    if (job.error)
    {
        std::rethrow_exception(job.error);
    }
}

void ThreadPool::pin_thread(unsigned int thread_index, int core)
{
    create_workers(thread_index + 1);
    if (thread_index == 0)
    {
        cores_before_pinning = get_usable_cores();
    }
    platform::CpuSet cores;
    cores.add_cpu(core);
    TIDEPOOL_THROW_IF(
        !(thread_index == 0
              ? cores.bind_calling_thread()
              : cores.bind_thread(std::next(_workers.begin(), thread_index - 1)->get_native_handle())),
        "set_num_threads_with_affinity: this process may not run on core {}", core);
}

void ThreadPool::stop_if_idle()
{
    if (try_acquire())
    {
        abandon_inherited_workers();
        std::list<Worker>     stopping; // Joined after the lock is dropped.
        const std::lock_guard lock(worker_list_mutex);
        stopping.swap(_workers);
    }
}

void ThreadPool::create_workers(unsigned int thread_count)
{
    abandon_inherited_workers();
    while (_workers.size() + 1 < thread_count)
    {
        const std::lock_guard lock(worker_list_mutex);
        get_usable_cores().bind_thread(_workers.emplace_back(_workers.size() + 1).get_native_handle());
    }
}

bool ThreadPool::try_acquire()
{
    const unsigned int token = platform::get_fork_generation() + 1;
    return _busy_token.exchange(token) != token;
}

void ThreadPool::abandon_inherited_workers()
{
    if (const unsigned int generation = platform::get_fork_generation();
        generation != _worker_fork_generation)
    {
        // They can never be destroyed. This list keeps them reachable for leak checkers.
        std::list<Worker>    &abandoned = platform::get_singleton([] { return std::list<Worker>(); });
        const std::lock_guard lock(worker_list_mutex);
        abandoned.splice(abandoned.end(), _workers);
        _worker_fork_generation = generation;
    }
}

ThreadPool::Worker::Worker(unsigned int thread_index)
    : _thread_index(thread_index), _thread(&Worker::run_worker_loop, this)
{
}

ThreadPool::Worker::~Worker()
{
    set_state(State::Stopping);
    _thread.join();
}

void ThreadPool::Worker::submit_job(Job &job)
{
    _job = &job;
    set_state(State::Submitted);
}

void ThreadPool::Worker::reclaim_job()
{
    if (State expected = State::Submitted; _state.compare_exchange_strong(expected, State::Idle))
    {
        _job->run_partition(_thread_index);
    }
}

void ThreadPool::Worker::wait_until_idle() const
{
    wait_while(State::Busy);
}

void ThreadPool::Worker::run_worker_loop()
{
    for (State observed = State::Idle; observed != State::Stopping;)
    {
        wait_while(State::Idle);
        observed = State::Submitted;
        if (_state.compare_exchange_strong(observed, State::Busy))
        {
            _job->run_partition(_thread_index);
            set_state(State::Idle);
        }
    }
}

void ThreadPool::Worker::set_state(State state)
{
    _state = state;
    _state.notify_all();
}

void ThreadPool::Worker::wait_while(State state) const
{
    const auto start = std::chrono::steady_clock::now();
    for (auto now = start; _state == state && now < start + time_before_sleeping;
         now      = std::chrono::steady_clock::now())
    {
        if (now > start + time_before_yielding)
        {
            std::this_thread::yield();
        }
    }
    // wait() may load the new state inside the C++ library, where ThreadSanitizer does not see the acquire.
    while (_state == state)
    {
        _state.wait(state);
    }
}
} // namespace arm_compute
