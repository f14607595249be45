#include "src/cpu/kernels/reduction/ArgMinMax.h"

#include <tuple>

#include "src/cpu/kernels/common/Loops-inl.h"

HWY_BEFORE_NAMESPACE();
namespace arm_compute::cpu::HWY_NAMESPACE
{
namespace
{
/// The first pass finds the chunk with the best key, and the second reads only that chunk.
constexpr Index chunk_length = 512;

/// An integer that is greatest for the element to select. NaN is greatest in both directions.
template <typename T>
HWY_INLINE auto compute_key(T value, bool is_largest)
{
    if constexpr (std::is_same_v<T, float>)
    {
        const std::int32_t sign_mask = is_largest ? 0 : INT32_MIN;
        return get_sort_key(std::bit_cast<float>(std::bit_cast<std::int32_t>(value) ^ sign_mask), true);
    }
    else
    {
        return get_sort_key(value, is_largest);
    }
}

template <typename T>
using SortKey = decltype(compute_key(T{}, true));

template <typename T>
HWY_INLINE bool is_better_key(T key, T best_key, bool prefers_last)
{
    return static_cast<bool>(static_cast<int>(key > best_key) |
                             (static_cast<int>(prefers_last) & static_cast<int>(key == best_key)));
}

template <typename T>
Index search_row(ops::ArgMinMax attributes, const T *src, Index length)
{
    Range      best_chunk{};
    SortKey<T> best_key = 0;
    for (Range chunk{}; chunk.last < length;)
    {
        chunk          = {chunk.last, std::min(chunk.last + chunk_length, length)};
        SortKey<T> key = std::numeric_limits<SortKey<T>>::min();
        for (Index index = chunk.first; index < chunk.last; ++index)
        {
            key = std::max(key, compute_key(src[index], attributes.is_largest));
        }
        if (chunk.first == 0 || is_better_key(key, best_key, attributes.prefers_last))
        {
            best_chunk = chunk;
            best_key   = key;
        }
    }

    // Inverting the index bits makes the first index the greatest.
    const std::int32_t flip          = attributes.prefers_last ? 0 : INT32_MAX;
    std::int32_t       best_position = 0;
    for (auto position = static_cast<std::int32_t>(best_chunk.first),
              end      = static_cast<std::int32_t>(best_chunk.last);
         position < end; ++position)
    {
        best_position =
            std::max(best_position,
                     (position ^ flip) & -static_cast<std::int32_t>(
                                             compute_key(src[position], attributes.is_largest) == best_key));
    }
    return best_position ^ flip;
}

template <typename T>
void search_columns(ops::ArgMinMax attributes, const T *src, StridedCount rows, Index columns,
                    ArgMinMaxState &state)
{
    SortKey<T> *const   keys      = std::get<SortKey<T> *>(std::tuple(+state.keys, +state.wide_keys));
    std::int32_t *const positions = state.positions;
    if (state.row_count == 0)
    {
        std::fill_n(keys, columns, std::numeric_limits<SortKey<T>>::min());
        std::fill_n(positions, columns, 0);
    }
    for (Index row = 0; row < rows.count; ++row)
    {
        const T *const     values   = src + row * rows.stride;
        const std::int32_t position = state.row_count++;
        TIDEPOOL_INDEPENDENT
        for (Index column = 0; column < columns; ++column)
        {
            // A select between the new and old values would compile to a masked store, which is slow on AMD
            // processors.
            const SortKey<T> key       = compute_key(values[column], attributes.is_largest);
            const bool       is_better = is_better_key(key, keys[column], attributes.prefers_last);
            positions[column] =
                std::max(+positions[column], position & -static_cast<std::int32_t>(is_better));
            keys[column] = std::max(+keys[column], +key);
        }
    }
}
} // namespace

Index find_arg_min_max_in_row(const ops::ArgMinMax &attributes, DataType type, const void *src, Index length)
{
    return dispatch_numeric_type(type, [&]<typename T>(T)
                                 { return search_row(attributes, static_cast<const T *>(src), length); });
}

void update_arg_min_max_columns(const ops::ArgMinMax &attributes, DataType type, const void *src,
                                StridedCount rows, Index columns, ArgMinMaxState &state)
{
    dispatch_numeric_type(type, [&]<typename T>(T)
                          { search_columns(attributes, static_cast<const T *>(src), rows, columns, state); });
}
} // namespace arm_compute::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

TIDEPOOL_EXPORT_KERNEL(Index, find_arg_min_max_in_row,
                       (const ops::ArgMinMax &attributes, DataType type, const void *src, Index length),
                       (attributes, type, src, length));
TIDEPOOL_EXPORT_KERNEL(void, update_arg_min_max_columns,
                       (const ops::ArgMinMax &attributes, DataType type, const void *src, StridedCount rows,
                        Index columns, ArgMinMaxState &state),
                       (attributes, type, src, rows, columns, state));
