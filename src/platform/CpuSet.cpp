#include "src/platform/CpuSet.h"

#include "src/platform/System.h"

#include <pthread.h>

#include <bit>
#include <functional>
#include <numeric>

namespace arm_compute::platform
{
CpuSet CpuSet::get_thread_affinity()
{
    CpuSet cpus;
    read_thread_affinity(cpus._mask);
    return cpus;
}

void CpuSet::add_cpu(int cpu_index)
{
    if (cpu_index >= 0 && cpu_index < max_cpu_count)
    {
        _mask[cpu_index / word_bits] |= 1UL << cpu_index % word_bits;
    }
}

unsigned int CpuSet::count_cpus() const
{
    return std::transform_reduce(_mask.begin(), _mask.end(), 0, std::plus(),
                                 [](unsigned long word) { return std::popcount(word); });
}

bool CpuSet::bind_thread(std::thread::native_handle_type thread) const
{
    return set_thread_affinity(thread, _mask);
}

bool CpuSet::bind_calling_thread() const
{
    return bind_thread(pthread_self());
}
} // namespace arm_compute::platform
