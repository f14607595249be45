// Orders of buffers, and the sort that makes them. Sorting is much of a plan's cost, and a radix sort has
// none of the mispredicted branches that slow a comparison sort on keys it has not seen before.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <numeric>
#include <vector>

namespace arm_compute::planner
{
/// The index of a buffer, of a section of time, or into an order.
using Index = std::uint32_t;
using Order = std::vector<Index>;

inline constexpr Index no_index = ~Index{0};

inline Order make_identity_order(std::size_t count)
{
    Order order(count);
    std::ranges::iota(order, Index{0});
    return order;
}

/// A stable sort by ascending `key(index)`, a 64-bit unsigned integer.
template <typename Key>
void sort_ascending(Order &order, Key key)
{
    constexpr int         digit_bits = 8;
    constexpr std::size_t radix      = 1U << digit_bits;
    // Up to this size, insertion sort costs less than clearing and summing the histogram.
    constexpr std::size_t max_insertion_sort_size = 24;

    const auto is_before = [&](Index lhs, Index rhs) { return key(lhs) < key(rhs); };
    if (std::is_sorted(order.begin(), order.end(), is_before))
    {
        return;
    }
    if (order.size() <= max_insertion_sort_size)
    {
        for (auto next = order.begin(); next != order.end(); ++next)
        {
            std::rotate(std::upper_bound(order.begin(), next, *next, is_before), next, next + 1);
        }
        return;
    }

    std::uint64_t unsorted_bits = 0;
    for (const Index index : order)
    {
        unsorted_bits |= key(index) ^ key(order.front());
    }
    Order sorted(order.size());
    while (unsorted_bits != 0)
    {
        const int  shift = std::countr_zero(unsorted_bits);
        const auto digit = [&](Index index) { return (key(index) >> shift) % radix; };

        std::array<Index, radix> bucket_offsets{};
        for (const Index index : order)
        {
            ++bucket_offsets[digit(index)];
        }
        std::exclusive_scan(bucket_offsets.begin(), bucket_offsets.end(), bucket_offsets.begin(), Index{0});
        for (const Index index : order)
        {
            sorted[bucket_offsets[digit(index)]++] = index;
        }
        order.swap(sorted);
        unsorted_bits &= ~(std::uint64_t{radix - 1} << shift);
    }
}

/// A stable sort by descending key.
template <typename Key>
void sort_descending(Order &order, Key key)
{
    sort_ascending(order, [&](Index index) { return ~std::uint64_t{key(index)}; });
}
} // namespace arm_compute::planner
