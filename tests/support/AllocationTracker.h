// Replaces operator new in every test program, to count allocations and inject failures.
#pragma once

#include <cstddef>

namespace arm_compute::test
{
/// Calls of operator new so far, on all threads.
std::size_t get_heap_allocation_count();

/// Bytes allocated by operator new and not yet freed.
std::size_t get_live_heap_bytes();

/// Within its scope, this thread's operator new throws once, after `success_count` successful calls.
class ScopedAllocationFailure
{
public:
    explicit ScopedAllocationFailure(std::size_t success_count);
    ScopedAllocationFailure(const ScopedAllocationFailure &)            = delete;
    ScopedAllocationFailure &operator=(const ScopedAllocationFailure &) = delete;
    ~ScopedAllocationFailure();

    bool has_triggered() const;
};
} // namespace arm_compute::test
