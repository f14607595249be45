// A connected component of the buffers' interference graph. Each is searched separately and keeps its own
// best packing.
#pragma once

#include "src/runtime/memory/planner/search/Backtracker.h"

namespace arm_compute::planner
{
class ConnectedComponent
{
public:
    /// Every component of two or more buffers, packed as in `plan`. A single buffer is best left at offset 0.
    static std::vector<ConnectedComponent> split(const std::vector<Buffer> &buffers, const OffsetPlan &plan);

    /// The size of its best packing in bytes.
    ByteCount size() const;

    /// Searches for a packing within `capacity`, which is at least the peak of the live bytes, and keeps it.
    /// Enough `runs` decide any component.
    SearchStatus fit(ByteCount capacity, std::uint64_t runs, std::mt19937 &random, const Deadline &deadline);

    /// Writes the offsets of its own buffers.
    void copy_offsets_to(OffsetPlan &plan) const;

private:
    Order                  _indices; ///< In the whole plan.
    std::vector<Buffer>    _buffers; ///< With lifetimes in sections.
    std::vector<ByteCount> _offsets;
};
} // namespace arm_compute::planner
