// The library's only allocator of host memory for tensors, pools and packed weights.
#pragma once

#include <cstddef>

namespace arm_compute
{
/// A cache line, which is also the widest vector.
constexpr std::size_t default_alignment = 64;

/// Returns `alignment`, or default_alignment for 0. Throws unless it is a power of two.
std::size_t resolve_alignment(std::size_t alignment);

/// Throws, stating `size`, if the allocation fails.
void *allocate_host(std::size_t size, std::size_t alignment);
void  free_host(void *memory);
} // namespace arm_compute
