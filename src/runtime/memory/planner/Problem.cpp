#include "src/runtime/memory/planner/Problem.h"

namespace arm_compute::planner
{
namespace
{
/// Leaves room in an Index for the nodes of a binary tree over the buffers.
constexpr std::size_t max_buffer_count = std::size_t{1} << 30;
} // namespace

Status validate(const std::vector<Buffer> &buffers)
{
    TIDEPOOL_RETURN_ERROR_IF(buffers.size() > max_buffer_count,
                             "memory planner: {} buffers are more than the limit of {}", buffers.size(),
                             max_buffer_count);
    for (std::size_t index = 0; index < buffers.size(); ++index)
    {
        const Buffer &buffer = buffers[index];
        TIDEPOOL_RETURN_ERROR_IF(buffer.upper < buffer.lower,
                                 "memory planner: buffer {} has the reversed lifetime [{}, {})", index,
                                 buffer.lower, buffer.upper);
        TIDEPOOL_RETURN_ERROR_IF(!std::has_single_bit(buffer.alignment),
                                 "memory planner: buffer {} has alignment {}, which is not a power of two",
                                 index, buffer.alignment);
    }
    return Status{};
}

Problem::Problem(const std::vector<Buffer> &buffers)
{
    validate(buffers).throw_if_error();

    items.resize(buffers.size());
    by_begin.reserve(buffers.size());
    Order     isolated;
    ByteCount alignments = 0;
    for (Index index = 0; index < buffers.size(); ++index)
    {
        const Buffer &buffer   = buffers[index];
        items[index].size      = buffer.size;
        items[index].alignment = buffer.alignment;
        alignments |= buffer.size != 0 ? buffer.alignment : 0;
        (occupies_memory(buffer) ? by_begin : isolated).push_back(index);
    }
    common_alignment = alignments != 0 ? alignments & -alignments : 1;

    by_end = by_begin;
    sort_ascending(by_begin, [&](Index index) { return get_time_key(buffers[index].lower); });
    sort_ascending(by_end, [&](Index index) { return get_time_key(buffers[index].upper); });

    // A section closes at the first lifetime end after a lifetime start.
    auto next_starting = by_begin.begin();
    for (const Index ending : by_end)
    {
        const auto first_starting = next_starting;
        for (; next_starting != by_begin.end() && buffers[*next_starting].lower < buffers[ending].upper;
             ++next_starting)
        {
            items[*next_starting].span.begin = section_count;
        }
        section_count += next_starting != first_starting ? 1 : 0;
        items[ending].span.end = section_count;
    }

    // A buffer that collides with nothing gets its own section, so that no planner needs a special case.
    for (const Index isolated_index : isolated)
    {
        items[isolated_index].span = {section_count, section_count + 1};
        ++section_count;
        by_begin.push_back(isolated_index);
        by_end.push_back(isolated_index);
    }
}

ByteCount Problem::compute_peak_load(ByteCount alignment) const
{
    std::vector<ByteCount> freed_before(section_count + 1);
    ByteCount              load    = 0;
    ByteCount              peak    = 0;
    Index                  section = 0;
    for (const Index index : by_begin)
    {
        const Item     &item = items[index];
        const ByteCount size = align_up(item.size, alignment);
        while (section < item.span.begin)
        {
            load -= freed_before[++section];
        }
        load = saturating_add(load, size);
        peak = std::max(peak, load);
        freed_before[item.span.end] += size;
    }
    return peak;
}
} // namespace arm_compute::planner
