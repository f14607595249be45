// This program replaces two calls of the C library, to simulate a host with more CPUs than a cpu_set_t holds.
#include "arm_compute/runtime/CPP/CPPScheduler.h"
#include "src/platform/CpuQuota.h"
#include "tests/process/ChildProcess.h"
#include "tests/support/Catch.h"

#include <sched.h>
#include <sys/syscall.h>

#include <cerrno>
#include <cstring>

namespace
{
constexpr int simulated_cpu_count = 4096;
/// The process may use the last CPUs of the simulated host.
constexpr int allowed_cpu_count = 6;

bool is_large_host_simulated = false;
bool is_last_cpu_requested   = false;
} // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" int sched_getaffinity(pid_t process, std::size_t mask_bytes, cpu_set_t *mask) noexcept
{
    std::memset(mask, 0, mask_bytes);
    if (!is_large_host_simulated)
    {
        return syscall(SYS_sched_getaffinity, process, mask_bytes, mask) < 0 ? -1 : 0;
    }
    if (8 * mask_bytes < simulated_cpu_count)
    {
        errno = EINVAL;
        return -1;
    }
    for (int cpu_index = simulated_cpu_count - allowed_cpu_count; cpu_index < simulated_cpu_count;
         ++cpu_index)
    {
        CPU_SET_S(cpu_index, mask_bytes, mask);
    }
    return 0;
}

extern "C" int pthread_setaffinity_np(pthread_t /*thread*/, std::size_t mask_bytes,
                                      const cpu_set_t *mask) noexcept
{
    if (is_large_host_simulated)
    {
        is_last_cpu_requested =
            CPU_COUNT_S(mask_bytes, mask) == 1 && CPU_ISSET_S(simulated_cpu_count - 1, mask_bytes, mask);
    }
    return 0;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

namespace arm_compute::test
{
TEST_CASE("threads are counted and pinned on a host with 4,096 CPUs", "[scheduler]")
{
    const auto scenario = []
    {
        is_large_host_simulated = true;
        CPPScheduler       scheduler;
        const unsigned int expected_count =
            std::min<unsigned int>(allowed_cpu_count, platform::read_cpu_quota().value_or(allowed_cpu_count));
        require_in_child(scheduler.num_threads() == expected_count, "the default thread count");
        scheduler.set_num_threads_with_affinity(1, [](int, int) { return simulated_cpu_count - 1; });
        require_in_child(is_last_cpu_requested, "the mask of the pinned thread");
    };
    CHECK(run_in_child(scenario) == clean_exit);
}
} // namespace arm_compute::test
