#include "tests/support/AllocationTracker.h"

#include <malloc.h>

#include <atomic>
#include <cstdlib>
#include <new>

namespace
{
// Relaxed, so that counting orders no threads and hides no race from ThreadSanitizer.
constexpr auto relaxed = std::memory_order_relaxed;

std::atomic<std::size_t> allocation_count{0};
std::atomic<std::size_t> live_bytes{0};

/// Counts down to the call that fails. 0 if no failure is pending.
thread_local std::size_t calls_until_failure = 0;
} // namespace

void *operator new(std::size_t size, const std::nothrow_t & /*tag*/) noexcept
{
    void *const memory = std::malloc(size);
    allocation_count.fetch_add(1, relaxed);
    live_bytes.fetch_add(malloc_usable_size(memory), relaxed);
    return memory;
}

void *operator new(std::size_t size)
{
    const bool should_fail = calls_until_failure == 1;
    calls_until_failure -= calls_until_failure > 0 ? 1 : 0;
    void *const memory = should_fail ? nullptr : operator new(size, std::nothrow);
    if (memory == nullptr)
    {
        throw std::bad_alloc();
    }
    return memory;
}

void operator delete(void *memory) noexcept
{
    live_bytes.fetch_sub(malloc_usable_size(memory), relaxed);
    std::free(memory);
}

void operator delete(void *memory, std::size_t /*size*/) noexcept
{
    operator delete(memory);
}

namespace arm_compute::test
{
std::size_t get_heap_allocation_count()
{
    return allocation_count;
}

std::size_t get_live_heap_bytes()
{
    return live_bytes;
}

ScopedAllocationFailure::ScopedAllocationFailure(std::size_t success_count)
{
    calls_until_failure = success_count + 1;
}

ScopedAllocationFailure::~ScopedAllocationFailure()
{
    calls_until_failure = 0;
}

bool ScopedAllocationFailure::has_triggered() const
{
    return calls_until_failure == 0;
}
} // namespace arm_compute::test
