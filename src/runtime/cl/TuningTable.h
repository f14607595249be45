// The results of a CLTuner. The GEMM driver defines the problem keys and the tiling names.
#pragma once

#include <atomic>
#include <cstdint>
#include <map>
#include <mutex>
#include <optional>
#include <string>

namespace arm_compute::gpu
{
/// Thread-safe.
class TuningTable
{
public:
    struct Entry
    {
        std::string  tiling;
        std::int64_t split_count = 1;

        bool operator==(const Entry &) const = default;
    };

    std::optional<Entry> find(const std::string &device, const std::string &problem) const;
    void                 store(const std::string &device, const std::string &problem, Entry entry);

    /// The number of configurations to measure for an unknown problem.
    std::size_t get_trial_count() const { return is_measuring ? max_trial_count.load() : 0; }

    /// Returns the contents of a tuning file.
    std::string serialize() const;
    /// Merges in a tuning file. Throws, and changes nothing, if a line is malformed.
    void parse(std::string_view text);

    std::atomic<bool>        is_measuring{true};
    std::atomic<std::size_t> max_trial_count{0};

private:
    /// By device name and problem key.
    using Entries = std::map<std::pair<std::string, std::string>, Entry>;

    mutable std::mutex _mutex;
    Entries            _entries;
};
} // namespace arm_compute::gpu
