// What fork() means for the library's threads and locks.
//
// A child process has only the thread that called fork(). It inherits every other thread's locks in the
// locked state, and every reference to those threads.
#pragma once

#include <thread>

namespace arm_compute::platform
{
/// The number of fork() calls between the process that loaded the library and this one. State that was
/// recorded with another generation is inherited from an ancestor.
unsigned int get_fork_generation();

/// Whether `thread`, which existed in `fork_generation`, has been lost to a fork() since then.
bool is_thread_lost_to_fork(std::thread::id thread, unsigned int fork_generation);

// fork() waits until no other thread is between these two calls, which may be nested.
void block_fork();
void unblock_fork();

/// A mutex that a child process never inherits locked. It must not be held while waiting for another thread.
template <typename Mutex>
class ForkSafeMutex
{
public:
    void lock()
    {
        block_fork();
        _mutex.lock();
    }

    void unlock()
    {
        _mutex.unlock();
        unblock_fork();
    }

private:
    Mutex _mutex;
};
} // namespace arm_compute::platform
