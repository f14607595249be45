#include "src/executor/ByteRangeIndex.h"

#include <algorithm>

namespace arm_compute
{
void ByteRangeIndex::add_range(std::size_t id, const void *address, std::size_t size_bytes)
{
    add_range(id, make_host_view(address), address != nullptr ? size_bytes : 0);
}

void ByteRangeIndex::add_range(std::size_t id, View view, std::size_t size_bytes)
{
    if (size_bytes > 0)
    {
        const auto buffer = reinterpret_cast<std::uintptr_t>(view.handle);
        _ranges.push_back({{buffer, view.offset}, {buffer, view.offset + size_bytes}, id});
    }
}

void ByteRangeIndex::sort_ranges()
{
    std::ranges::sort(_ranges, {}, &ByteRange::begin);
    std::size_t max_end_index = 0;
    for (std::size_t index = 0; index < _ranges.size(); ++index)
    {
        max_end_index = _ranges[index].end > _ranges[max_end_index].end ? index : max_end_index;
        _ranges[index].max_end_index = max_end_index;
    }
}

std::optional<std::size_t> ByteRangeIndex::find_overlap(const void *address, std::size_t size_bytes) const
{
    const Position begin{0, reinterpret_cast<std::uintptr_t>(address)};
    const Position end{0, begin.second + size_bytes};
    const auto     first_after = std::ranges::lower_bound(_ranges, end, {}, &ByteRange::begin);
    if (size_bytes == 0 || first_after == _ranges.begin())
    {
        return std::nullopt;
    }
    const ByteRange &candidate = _ranges[std::prev(first_after)->max_end_index];
    return candidate.end > begin ? std::optional(candidate.id) : std::nullopt;
}

std::optional<ByteRangeIndex::WriteConflict> ByteRangeIndex::find_write_conflict(
    std::size_t first_writer_id, const std::function<bool(WriteConflict)> &is_conflict) const
{
    for (std::size_t index = 0; index < _ranges.size(); ++index)
    {
        const ByteRange &range = _ranges[index];
        if (range.id < first_writer_id)
        {
            continue;
        }
        std::size_t other_index = index;
        while (other_index > 0 && _ranges[_ranges[other_index - 1].max_end_index].end > range.begin)
        {
            --other_index;
        }
        for (; other_index < _ranges.size() && _ranges[other_index].begin < range.end; ++other_index)
        {
            const ByteRange    &other = _ranges[other_index];
            const WriteConflict pair{std::max(range.id, other.id), std::min(range.id, other.id)};
            if (other_index != index && other.end > range.begin && is_conflict(pair))
            {
                return pair;
            }
        }
    }
    return std::nullopt;
}
} // namespace arm_compute
