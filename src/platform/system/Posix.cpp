#include "src/platform/System.h"

#include <dlfcn.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <limits>

namespace arm_compute::platform
{
void read_thread_affinity(std::span<unsigned long> mask)
{
    constexpr std::size_t word_bits = std::numeric_limits<unsigned long>::digits;
    const std::size_t     cpu_count = std::max(sysconf(_SC_NPROCESSORS_ONLN), 0L);
    for (std::size_t cpu = 0; cpu < std::min(cpu_count, mask.size() * word_bits); ++cpu)
    {
        mask[cpu / word_bits] |= 1UL << cpu % word_bits;
    }
}

bool set_thread_affinity(std::thread::native_handle_type /*thread*/, std::span<const unsigned long> /*mask*/)
{
    return false;
}

void request_huge_pages(void * /*start*/, std::size_t /*size_bytes*/) {}

void release_pages(void *start, std::size_t size_bytes)
{
    posix_madvise(start, size_bytes, POSIX_MADV_DONTNEED);
}

std::size_t get_allocation_size(void * /*memory*/)
{
    return 0;
}

timespec read_file_clock()
{
    // A kernel may take timestamps from a coarse clock, which lags by up to one tick at 100 Hz.
    using namespace std::chrono;
    const nanoseconds time = system_clock::now().time_since_epoch() - 10ms;
    return {.tv_sec = static_cast<time_t>(time / 1s), .tv_nsec = static_cast<long>((time % 1s).count())};
}

void wait_for_pending_write(int descriptor)
{
    // POSIX makes a read atomic with respect to a write.
    char byte   = 0;
    std::ignore = pread(descriptor, &byte, 1, 0);
}

void set_memory_poisoned(std::span<const std::byte> bytes, bool is_poisoned)
{
    // Mach-O has no undefined weak symbols.
    const char *const name = is_poisoned ? "__asan_poison_memory_region" : "__asan_unpoison_memory_region";
    if (void *const function = dlsym(RTLD_DEFAULT, name))
    {
        reinterpret_cast<void (*)(const volatile void *, std::size_t)>(function)(bytes.data(), bytes.size());
    }
}
} // namespace arm_compute::platform
