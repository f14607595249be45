#include "src/platform/Pages.h"

#include "src/platform/System.h"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

namespace arm_compute::platform
{
void *allocate_aligned(std::size_t size_bytes, std::size_t alignment)
{
    // Huge pages make the first touch of a large block several times cheaper, and reduce TLB misses.
    constexpr std::size_t huge_page_size = std::size_t{2} << 20;
    const bool            is_huge        = size_bytes >= huge_page_size;
    void                 *memory         = nullptr;
    if (posix_memalign(&memory, std::max(alignment, is_huge ? huge_page_size : sizeof(void *)), size_bytes) !=
        0)
    {
        return nullptr;
    }
    if (is_huge)
    {
        request_huge_pages(memory, size_bytes / huge_page_size * huge_page_size);
    }
    return memory;
}

void free_aligned(void *memory)
{
    // The C library may keep the block for reuse, and so would hold every arena that a session has outgrown.
    constexpr std::size_t min_discarded_bytes = 256 << 10;
    if (const std::size_t size_bytes = get_allocation_size(memory); size_bytes >= min_discarded_bytes)
    {
        discard_pages(memory, size_bytes);
    }
    std::free(memory);
}

void discard_pages(const void *start, std::size_t size_bytes)
{
    const auto page_size  = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
    void      *first_page = const_cast<void *>(start);
    if (std::align(page_size, page_size, first_page, size_bytes) != nullptr)
    {
        release_pages(first_page, size_bytes / page_size * page_size);
    }
}
} // namespace arm_compute::platform
