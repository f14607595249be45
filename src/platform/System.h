// The calls that differ between operating systems. system/Linux.cpp implements them, and system/Posix.cpp
// does with POSIX alone, for macOS and Android. The rest of this directory is common to both.
#pragma once

#include <cstddef>
#include <ctime>
#include <span>
#include <thread>

namespace arm_compute::platform
{
/// Sets a bit of the zeroed `mask` for each CPU that the calling thread may run on.
void read_thread_affinity(std::span<unsigned long> mask);

/// Returns false if `thread` may run on none of the CPUs in `mask`, or if the system cannot pin threads.
bool set_thread_affinity(std::thread::native_handle_type thread, std::span<const unsigned long> mask);

/// Asks for huge pages behind a range that is aligned to them.
void request_huge_pages(void *start, std::size_t size_bytes);

/// Lets the system reclaim a page-aligned range.
void release_pages(void *start, std::size_t size_bytes);

/// The usable size of a block from posix_memalign(), or 0 if the system does not report it.
std::size_t get_allocation_size(void *memory);

/// A time that is no later than the timestamp that a write to a file would get now.
timespec read_file_clock();

/// A write() may set a file's timestamps before it copies its data. This waits for one that is in progress.
void wait_for_pending_write(int descriptor);

/// Poisons or unpoisons `bytes` if the program is built with AddressSanitizer, whether or not the library is.
void set_memory_poisoned(std::span<const std::byte> bytes, bool is_poisoned);
} // namespace arm_compute::platform
