#include "src/platform/CpuQuota.h"
#include "tests/support/Catch.h"
#include "tests/support/TemporaryDirectory.h"

namespace arm_compute::test
{
namespace
{
/// A root directory with simulated proc and cgroup file systems.
struct CgroupFixture : TemporaryDirectory
{
    /// 0 for no quota.
    unsigned int read_quota() const { return platform::read_cpu_quota(path("")).value_or(0); }

    void write_v1_limit(const std::string &directory, const std::string &quota) const
    {
        write(directory + "/cpu.cfs_quota_us", quota + "\n");
        write(directory + "/cpu.cfs_period_us", "50000\n");
    }
};
} // namespace

TEST_CASE_METHOD(CgroupFixture, "the CPU quota is the smallest among nested v2 cgroups, rounded up",
                 "[scheduler]")
{
    CHECK(read_quota() == 0);
    write("proc/self/cgroup", "0::/pods/a:b\n");
    write("proc/self/mountinfo",
          "21 1 8:1 / / rw - ext4 /dev/sda1 rw\n"
          "30 21 0:26 / /sys/fs/cgroup rw,nosuid shared:4 master:1 - cgroup2 cgroup2 rw\n");
    write("sys/fs/cgroup/pods/a:b/cpu.max", "max 100000\n");
    write("sys/fs/cgroup/pods/sibling/cpu.max", "100000 100000\n");
    CHECK(read_quota() == 0);
    write("sys/fs/cgroup/pods/a:b/cpu.max", "800000 100000\n");
    CHECK(read_quota() == 8);
    write("sys/fs/cgroup/pods/cpu.max", "250000 100000\n");
    CHECK(read_quota() == 3);
    write("sys/fs/cgroup/cpu.max", "1000 100000\n");
    CHECK(read_quota() == 1);
}

TEST_CASE_METHOD(CgroupFixture, "the CPU quota is read at the root of a cgroup namespace", "[scheduler]")
{
    write("proc/self/cgroup", "0::/\n");
    write("proc/self/mountinfo", "30 21 0:26 / /my\\040cgroups ro - cgroup2 cgroup rw\n");
    write("my cgroups/cpu.max", "200000 100000\n");
    CHECK(read_quota() == 2);
    for (const char *const malformed : {"", "200000", "200000 0", "-5 100000", "two CPUs"})
    {
        write("my cgroups/cpu.max", malformed);
        CHECK(read_quota() == 0);
    }
}

TEST_CASE_METHOD(CgroupFixture, "the CPU quota is read from a subtree of the v1 CPU controller",
                 "[scheduler]")
{
    write("proc/self/cgroup", "5:cpuset:/other\n4:cpu,cpuacct:/docker/abc/job\n0::/\n");
    write("proc/self/mountinfo",
          "31 30 0:27 / /sys/fs/cgroup/unified rw - cgroup2 cgroup2 rw\n"
          "32 30 0:28 / /sys/fs/cgroup/cpuset rw - cgroup cgroup rw,cpuset\n"
          "33 30 0:29 /docker/abc /sys/fs/cgroup/cpu rw - cgroup cgroup rw,cpu,cpuacct\n"
          "34 30 0:29 /docker/xyz /unrelated rw - cgroup cgroup rw,cpu,cpuacct\n");
    write_v1_limit("sys/fs/cgroup/cpuset", "50000");
    write_v1_limit("unrelated", "50000");
    write_v1_limit("sys/fs/cgroup/cpu/job", "-1");
    CHECK(read_quota() == 0);
    write_v1_limit("sys/fs/cgroup/cpu", "200000");
    CHECK(read_quota() == 4);
    write_v1_limit("sys/fs/cgroup/cpu/job", "100000");
    CHECK(read_quota() == 2);
}
} // namespace arm_compute::test
