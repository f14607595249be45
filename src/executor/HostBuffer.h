#pragma once

#include "src/runtime/HostMemory.h"

#include <algorithm>
#include <memory>

namespace arm_compute
{
/// Aligned to default_alignment, and uninitialized.
inline std::shared_ptr<void> allocate_shared_bytes(std::size_t size_bytes)
{
    return {allocate_host(std::max<std::size_t>(size_bytes, 1), default_alignment), free_host};
}

/// Geometric growth, so that a cache that grows a little with each run seldom reallocates.
constexpr std::size_t get_grown_capacity(std::size_t capacity, std::size_t size_bytes)
{
    return std::max(size_bytes, capacity + capacity / 2);
}

/// Host memory that loses its contents when it grows.
struct HostBuffer
{
    void *reserve(std::size_t size_bytes)
    {
        if (size_bytes > capacity || memory == nullptr)
        {
            const std::size_t new_capacity = get_grown_capacity(capacity, size_bytes);
            *this                          = {};
            *this                          = {allocate_shared_bytes(new_capacity), new_capacity};
        }
        return memory.get();
    }

    std::shared_ptr<void> memory;
    std::size_t           capacity = 0;
};
} // namespace arm_compute
