// The CPU bandwidth limit of a container or a service, which the affinity mask does not show.
#pragma once

#include <filesystem>
#include <optional>

namespace arm_compute::platform
{
/// The smallest quota of this process's cgroup and its visible ancestors, under cgroup v1 or v2, in CPUs and
/// rounded up. Empty if there is none. `root_directory` holds the proc directory and the cgroup mount points.
std::optional<unsigned int> read_cpu_quota(const std::filesystem::path &root_directory = "/");
} // namespace arm_compute::platform
