// The planners' common input: validated buffers, with time compressed to sections.
#pragma once

#include "arm_compute/runtime/MemoryPlanner.h"
#include "src/runtime/memory/planner/ByteCount.h"
#include "src/runtime/memory/planner/Order.h"

#include <vector>

namespace arm_compute::planner
{
/// The sections [begin, end). A section is a moment at which the set of live buffers is maximal, so two
/// buffers collide exactly if they share one, and there are no more sections than buffers.
struct Span
{
    Index begin = 0;
    Index end   = 0;

    Index length() const { return end - begin; }
    bool  contains(Span other) const { return begin <= other.begin && other.end <= end; }
    bool  overlaps(Span other) const { return begin < other.end && other.begin < end; }
    bool  operator==(const Span &) const = default;
};

/// A buffer whose lifetime is counted in sections. Its span is never empty.
struct Item
{
    Span      span;
    ByteCount size      = 0;
    ByteCount alignment = 1;
};

struct Problem
{
    /// Throws if a buffer is invalid.
    explicit Problem(const std::vector<Buffer> &buffers);

    /// The maximum of the live bytes over the sections, with every size rounded up to `alignment`. Saturates.
    ByteCount compute_peak_load(ByteCount alignment) const;

    std::vector<Item> items;    ///< One per buffer.
    Order             by_begin; ///< The items by start time.
    Order             by_end;   ///< The items by end time.
    Index             section_count    = 0;
    ByteCount         common_alignment = 1; ///< The largest alignment that all non-empty items share.
};

/// Success, or the first buffer that has a reversed lifetime or an alignment that is not a power of two.
Status validate(const std::vector<Buffer> &buffers);

/// False for a buffer that cannot collide with any other.
inline bool occupies_memory(const Buffer &buffer)
{
    return buffer.size != 0 && buffer.lower != buffer.upper;
}

/// Maps times to unsigned numbers in the same order.
constexpr std::uint64_t get_time_key(std::int64_t time)
{
    return static_cast<std::uint64_t>(time) ^ (std::uint64_t{1} << 63);
}
} // namespace arm_compute::planner
