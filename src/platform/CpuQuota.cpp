#include "src/platform/CpuQuota.h"

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <fstream>
#include <limits>
#include <sstream>
#include <string>
#include <vector>

namespace arm_compute::platform
{
namespace
{
namespace fs = std::filesystem;

constexpr std::int64_t unlimited_cpu_count = std::numeric_limits<unsigned int>::max();

enum class CgroupVersion
{
    V1,
    V2
};

/// Empty if `stream` cannot be read.
std::vector<std::string> split_stream(std::istream &&stream, char separator)
{
    std::vector<std::string> fields;
    for (std::string field; std::getline(stream, field, separator);)
    {
        fields.push_back(field);
    }
    return fields;
}

bool has_cpu_controller(const std::string &comma_separated_names)
{
    return ("," + comma_separated_names + ",").contains(",cpu,");
}

/// mountinfo writes a space, a tab, a newline or a backslash as a backslash and three octal digits.
fs::path unescape_mount_path(std::string text)
{
    for (std::size_t index = 0; index + 3 < text.size(); ++index)
    {
        if (text[index] == '\\')
        {
            unsigned char code = 0;
            std::from_chars(text.data() + index + 1, text.data() + index + 4, code, 8);
            text[index] = static_cast<char>(code);
            text.erase(index + 1, 3);
        }
    }
    return text;
}

/// The path, within its hierarchy, of the process's cgroup for the CPU controller.
std::optional<fs::path> find_cgroup(const std::vector<std::string> &memberships, CgroupVersion version)
{
    // Each line is "hierarchy ID:controllers:path", and the path may contain colons.
    for (const std::string &line : memberships)
    {
        const std::vector<std::string> fields = split_stream(std::istringstream(line), ':');
        if (fields.size() >= 3 &&
            (version == CgroupVersion::V2 ? fields[0] == "0" : has_cpu_controller(fields[1])))
        {
            return line.substr(fields[0].size() + fields[1].size() + 2);
        }
    }
    return std::nullopt;
}

std::int64_t read_cpu_limit(const fs::path &cgroup_directory, CgroupVersion version)
{
    // No limit is written as -1 in v1, and as "max" in v2, which reads as 0.
    std::int64_t quota_microseconds  = 0;
    std::int64_t period_microseconds = 0;
    if (version == CgroupVersion::V2)
    {
        std::ifstream(cgroup_directory / "cpu.max") >> quota_microseconds >> period_microseconds;
    }
    else
    {
        std::ifstream(cgroup_directory / "cpu.cfs_quota_us") >> quota_microseconds;
        std::ifstream(cgroup_directory / "cpu.cfs_period_us") >> period_microseconds;
    }
    return quota_microseconds > 0 && period_microseconds > 0
               ? (quota_microseconds - 1) / period_microseconds + 1
               : unlimited_cpu_count;
}

/// The smallest limit from the mount point down to the process's cgroup, for one line of mountinfo.
std::int64_t read_mount_cpu_limit(const fs::path &root_directory, const std::string &mount,
                                  const std::vector<std::string> &memberships)
{
    // "ID parent device root mount-point options [tags...] - type source super-options"
    const std::vector<std::string> fields    = split_stream(std::istringstream(mount), ' ');
    const auto                     separator = std::ranges::find(fields, "-");
    if (separator - fields.begin() < 5 || fields.end() - separator < 4 ||
        !(separator[1] == "cgroup2" || (separator[1] == "cgroup" && has_cpu_controller(separator[3]))))
    {
        return unlimited_cpu_count;
    }
    const CgroupVersion           version = separator[1] == "cgroup2" ? CgroupVersion::V2 : CgroupVersion::V1;
    const std::optional<fs::path> cgroup  = find_cgroup(memberships, version);
    // A container may mount only a subtree of the hierarchy.
    const fs::path relative_path =
        cgroup ? cgroup->lexically_relative(unescape_mount_path(fields[3])) : fs::path();
    if (relative_path.empty() || *relative_path.begin() == "..")
    {
        return unlimited_cpu_count;
    }

    fs::path     directory = root_directory / unescape_mount_path(fields[4]).relative_path();
    std::int64_t cpu_count = read_cpu_limit(directory, version);
    for (const fs::path &name : relative_path)
    {
        directory /= name;
        cpu_count = std::min(cpu_count, read_cpu_limit(directory, version));
    }
    return cpu_count;
}
} // namespace

std::optional<unsigned int> read_cpu_quota(const fs::path &root_directory)
{
    const std::vector<std::string> memberships =
        split_stream(std::ifstream(root_directory / "proc/self/cgroup"), '\n');
    std::int64_t cpu_count = unlimited_cpu_count;
    for (const std::string &mount : split_stream(std::ifstream(root_directory / "proc/self/mountinfo"), '\n'))
    {
        cpu_count = std::min(cpu_count, read_mount_cpu_limit(root_directory, mount, memberships));
    }
    return cpu_count < unlimited_cpu_count ? std::optional(static_cast<unsigned int>(cpu_count))
                                           : std::nullopt;
}
} // namespace arm_compute::platform
