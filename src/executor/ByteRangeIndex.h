// Finds overlaps among a run's inputs and outputs by sorting their byte ranges. Comparing every pair
// would make a run quadratic in their number.
#pragma once

#include "src/runtime/Operator.h"

#include <cstdint>
#include <optional>
#include <vector>

namespace arm_compute
{
class ByteRangeIndex
{
public:
    struct WriteConflict
    {
        /// The greater of the two ids.
        std::size_t writer_id;
        std::size_t other_id;
    };

    /// Up to `capacity` ranges can be added without allocating.
    explicit ByteRangeIndex(std::size_t capacity = 0) { reserve(capacity); }

    void reserve(std::size_t capacity) { _ranges.reserve(capacity); }
    void clear() { _ranges.clear(); }

    /// Adds `size_bytes` bytes of the host's memory. `id` is what the searches return for them.
    void add_range(std::size_t id, const void *address, std::size_t size_bytes);
    /// A view by which host addresses compare correctly, whichever buffers they belong to.
    static View make_host_view(const void *address)
    {
        return {nullptr, reinterpret_cast<std::uintptr_t>(address)};
    }

    /// Adds a range of a device buffer, or one from make_host_view().
    void add_range(std::size_t id, View view, std::size_t size_bytes);
    /// Must be called after add_range() and before a search.
    void sort_ranges();

    /// The id of a range that has a byte in common with the given one of the host's memory.
    std::optional<std::size_t> find_overlap(const void *address, std::size_t size_bytes) const;

    /// Finds two overlapping ranges of which at least one is written, and which `is_conflict` accepts. The
    /// ids from `first_writer_id` on are those of written ranges.
    std::optional<WriteConflict> find_write_conflict(
        std::size_t                               first_writer_id,
        const std::function<bool(WriteConflict)> &is_conflict = [](WriteConflict) { return true; }) const;

private:
    /// A device's buffer and an offset in it, or 0 and an address of the host.
    using Position = std::pair<std::uintptr_t, std::uintptr_t>;

    struct ByteRange
    {
        Position    begin;
        Position    end;
        std::size_t id;
        /// The index of the range with the greatest `end`, among this one and those sorted before it.
        std::size_t max_end_index = 0;
    };

    std::vector<ByteRange> _ranges;
};
} // namespace arm_compute
