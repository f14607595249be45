// Aligned heap memory, and the pages behind it.
#pragma once

#include <cstddef>

namespace arm_compute::platform
{
/// `alignment` must be a power of two. Returns null on failure.
void *allocate_aligned(std::size_t size_bytes, std::size_t alignment);
void  free_aligned(void *memory);

/// Returns the whole pages within a range to the system. Those of a mapped file are read again on access, and
/// any others may lose their contents.
void discard_pages(const void *start, std::size_t size_bytes);
} // namespace arm_compute::platform
