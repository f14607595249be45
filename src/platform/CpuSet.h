// Thread affinity.
#pragma once

#include <array>
#include <thread>

namespace arm_compute::platform
{
class CpuSet
{
public:
    /// Linux supports up to 8,192 CPUs, and rejects a mask with fewer bits than the host has. A cpu_set_t has
    /// only 1,024.
    static constexpr int max_cpu_count = 32768;

    /// The calling thread's affinity. It is empty if the system does not report it.
    static CpuSet get_thread_affinity();

    /// Ignores a `cpu_index` outside [0, max_cpu_count).
    void add_cpu(int cpu_index);

    unsigned int count_cpus() const;

    // These return false if the process may run on none of the CPUs, or if the system cannot pin threads.
    bool bind_thread(std::thread::native_handle_type thread) const;
    bool bind_calling_thread() const;

private:
    static constexpr int word_bits = 8 * sizeof(unsigned long);

    std::array<unsigned long, max_cpu_count / word_bits> _mask{};
};
} // namespace arm_compute::platform
