#include "src/platform/Fork.h"

#include <pthread.h>

#include <atomic>
#include <chrono>
#include <optional>

namespace arm_compute::platform
{
namespace
{
/// A thread that blocks fork() may be inside a program's allocator, waiting for a lock that the forking
/// thread holds. fork() proceeds after this time, so that the parent does not deadlock.
constexpr std::chrono::seconds      fork_wait_timeout{5};
constexpr std::chrono::microseconds fork_poll_interval{20};

constinit std::atomic<unsigned int> current_fork_generation{0};
/// The thread that called the latest fork(). It is written while the child has no other thread.
constinit std::optional<std::thread::id> surviving_thread;

constinit std::atomic<int> pending_fork_count{0};
constinit std::atomic<int> blocking_thread_count{0};
constinit thread_local int block_depth = 0;

void prepare_fork()
{
    ++pending_fork_count;
    // The raised depth lets a program's own fork handlers call the library.
    if (block_depth++ > 0)
    {
        return;
    }
    const auto deadline = std::chrono::steady_clock::now() + fork_wait_timeout;
    while (blocking_thread_count > 0 && std::chrono::steady_clock::now() < deadline)
    {
        std::this_thread::sleep_for(fork_poll_interval);
    }
}

void resume_parent()
{
    --block_depth;
    --pending_fork_count;
    pending_fork_count.notify_all();
}

void resume_child()
{
    blocking_thread_count = --block_depth > 0 ? 1 : 0;
    pending_fork_count    = 0;
    surviving_thread      = std::this_thread::get_id();
    ++current_fork_generation;
}

/// The priority runs it before a program's static constructors, which may fork.
[[gnu::constructor(101)]] void register_fork_handlers()
{
    pthread_atfork(prepare_fork, resume_parent, resume_child);
}
} // namespace

unsigned int get_fork_generation()
{
    return current_fork_generation;
}

bool is_thread_lost_to_fork(std::thread::id thread, unsigned int fork_generation)
{
    return fork_generation != current_fork_generation && thread != surviving_thread;
}

void block_fork()
{
    if (block_depth++ > 0)
    {
        return;
    }
    ++blocking_thread_count;
    while (const int fork_count = pending_fork_count)
    {
        --blocking_thread_count;
        pending_fork_count.wait(fork_count);
        ++blocking_thread_count;
    }
}

void unblock_fork()
{
    if (--block_depth == 0)
    {
        --blocking_thread_count;
    }
}
} // namespace arm_compute::platform
