#include "src/platform/System.h"

#include <malloc.h>
#include <pthread.h>
#include <sched.h>
#include <sys/mman.h>
#include <unistd.h>

// NOLINTBEGIN(bugprone-reserved-identifier)
extern "C" [[gnu::weak]] void __asan_poison_memory_region(const volatile void *address, std::size_t size);
extern "C" [[gnu::weak]] void __asan_unpoison_memory_region(const volatile void *address, std::size_t size);
// NOLINTEND(bugprone-reserved-identifier)

namespace arm_compute::platform
{
void read_thread_affinity(std::span<unsigned long> mask)
{
    sched_getaffinity(0, mask.size_bytes(), reinterpret_cast<cpu_set_t *>(mask.data()));
}

bool set_thread_affinity(std::thread::native_handle_type thread, std::span<const unsigned long> mask)
{
    return pthread_setaffinity_np(thread, mask.size_bytes(),
                                  reinterpret_cast<const cpu_set_t *>(mask.data())) == 0;
}

void request_huge_pages(void *start, std::size_t size_bytes)
{
    madvise(start, size_bytes, MADV_HUGEPAGE);
}

void release_pages(void *start, std::size_t size_bytes)
{
    madvise(start, size_bytes, MADV_DONTNEED);
}

std::size_t get_allocation_size(void *memory)
{
    return malloc_usable_size(memory);
}

timespec read_file_clock()
{
    timespec now{};
    clock_gettime(CLOCK_REALTIME_COARSE, &now);
    return now;
}

void wait_for_pending_write(int descriptor)
{
    // This takes the inode's lock.
    lseek(descriptor, 0, SEEK_DATA);
}

void set_memory_poisoned(std::span<const std::byte> bytes, bool is_poisoned)
{
    if (auto *const function = is_poisoned ? __asan_poison_memory_region : __asan_unpoison_memory_region)
    {
        function(bytes.data(), bytes.size());
    }
}
} // namespace arm_compute::platform
