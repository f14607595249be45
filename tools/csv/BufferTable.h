// Allocation test cases as CSV, with the columns id, lower, upper and size. See docs/planner.md.
#pragma once

#include "arm_compute/runtime/MemoryPlanner.h"

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace arm_compute::tools
{
struct BufferTable
{
    std::vector<std::string>     ids; ///< One per buffer, and all different.
    std::vector<planner::Buffer> buffers;
};

/// Throws std::runtime_error with a message that starts with `source` and the number of the faulty line.
BufferTable parse_buffer_table(std::string_view text, std::string_view source);

BufferTable read_buffer_table(const std::filesystem::path &path);

/// The table as CSV, with an offset column added.
std::string format_offset_table(const BufferTable &table, const planner::OffsetPlan &plan);
} // namespace arm_compute::tools
