// The validator works on the buffers' own times, not on a Problem, so that it does not share the planners'
// bugs.
#include "src/runtime/memory/planner/Problem.h"

#include <map>

namespace arm_compute::planner
{
namespace
{
/// The addresses [begin, end) that a live buffer occupies.
struct AddressRange
{
    std::uint64_t begin = 0;
    std::uint64_t end   = 0;
};

/// Scans through time. The live ranges are disjoint, so a new one can only overlap a neighbour.
Status check_collisions(const std::vector<Buffer> &buffers, const std::vector<AddressRange> &ranges)
{
    Order by_start = make_identity_order(buffers.size());
    std::erase_if(by_start, [&](Index index) { return !occupies_memory(buffers[index]); });
    Order by_end = by_start;
    std::ranges::stable_sort(by_start, {}, [&](Index index) { return buffers[index].lower; });
    std::ranges::stable_sort(by_end, {}, [&](Index index) { return buffers[index].upper; });

    std::map<std::uint64_t, Index> live_by_end;
    auto                           next_ending = by_end.begin();
    for (const Index starting : by_start)
    {
        for (; buffers[*next_ending].upper <= buffers[starting].lower; ++next_ending)
        {
            live_by_end.erase(ranges[*next_ending].end);
        }
        const auto above = live_by_end.upper_bound(ranges[starting].begin);
        TIDEPOOL_RETURN_ERROR_IF(above != live_by_end.end() &&
                                     ranges[above->second].begin < ranges[starting].end,
                                 "memory plan: buffers {} and {} overlap at time {}", above->second, starting,
                                 buffers[starting].lower);
        live_by_end.emplace_hint(above, ranges[starting].end, starting);
    }
    return Status{};
}

Status check_entry_count(const std::vector<Buffer> &buffers, std::size_t entry_count)
{
    TIDEPOOL_RETURN_ERROR_IF(entry_count != buffers.size(),
                             "memory plan: it has entries for {} buffers but there are {}", entry_count,
                             buffers.size());
    return validate(buffers);
}
} // namespace

Status check(const std::vector<Buffer> &buffers, const OffsetPlan &plan)
{
    TIDEPOOL_TRY(check_entry_count(buffers, plan.offsets.size()));

    std::vector<AddressRange> ranges;
    for (std::size_t index = 0; index < buffers.size(); ++index)
    {
        const Buffer   &buffer = buffers[index];
        const ByteCount offset = plan.offsets[index];
        TIDEPOOL_RETURN_ERROR_IF(offset % buffer.alignment != 0,
                                 "memory plan: buffer {} at offset {} is not aligned to {}", index, offset,
                                 buffer.alignment);
        TIDEPOOL_RETURN_ERROR_IF(
            offset > plan.size || buffer.size > plan.size - offset,
            "memory plan: buffer {} of {} bytes at offset {} ends outside the arena of {} bytes", index,
            buffer.size, offset, plan.size);
        ranges.push_back({offset, offset + buffer.size});
    }
    return check_collisions(buffers, ranges);
}

Status check(const std::vector<Buffer> &buffers, const BlobPlan &plan)
{
    TIDEPOOL_TRY(check_entry_count(buffers, plan.blob_of.size()));

    const ByteCount total =
        std::ranges::fold_left(plan.blobs, ByteCount{0}, [](ByteCount sum, const Blob &blob)
                               { return saturating_add(sum, blob.size); });
    TIDEPOOL_RETURN_ERROR_IF(total != plan.size || total == saturated_bytes,
                             "memory plan: its blobs do not add up to its size of {} bytes", plan.size);

    std::vector<AddressRange> ranges;
    for (std::size_t index = 0; index < buffers.size(); ++index)
    {
        const Buffer     &buffer     = buffers[index];
        const std::size_t blob_index = plan.blob_of[index];
        TIDEPOOL_RETURN_ERROR_IF(blob_index >= plan.blobs.size(),
                                 "memory plan: buffer {} is in blob {} but there are only {}", index,
                                 blob_index, plan.blobs.size());
        const Blob &blob = plan.blobs[blob_index];
        TIDEPOOL_RETURN_ERROR_IF(blob.size < buffer.size || blob.alignment == 0 ||
                                     blob.alignment % buffer.alignment != 0,
                                 "memory plan: buffer {} ({} bytes aligned to {}) does not fit blob {} ({} "
                                 "bytes aligned to {})",
                                 index, buffer.size, buffer.alignment, blob_index, blob.size, blob.alignment);
        ranges.push_back({blob_index, blob_index + 1});
    }
    return check_collisions(buffers, ranges);
}
} // namespace arm_compute::planner
