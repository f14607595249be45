// The tensor description that operators use: any rank, outermost axis first, any strides.
//
// An image is always [N, C, H, W]; NCHW and NHWC differ only in their strides. Transposes, slices and
// broadcasts are likewise other strides on the same memory.
#pragma once

#include "src/core/ErrorFormat.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <numeric>
#include <optional>
#include <span>

namespace arm_compute
{
using Index = std::int64_t;

constexpr int max_rank = 8;
/// Keeps the product of two extents within an Index.
constexpr Index max_extent = INT32_MAX;

/// The extent of a dynamic dimension before a run. Only shape inference sees it; see PartialShapes.h.
constexpr Index unknown_extent = -1;

/// Whether two extents are equal, or can become so because one is unknown.
constexpr bool are_extents_compatible(Index lhs, Index rhs)
{
    return lhs == rhs || lhs == unknown_extent || rhs == unknown_extent;
}

/// Whether `extent` is a multiple of `divisor`, or is unknown.
constexpr bool is_extent_divisible(Index extent, Index divisor)
{
    return extent == unknown_extent || extent % divisor == 0;
}

constexpr Index divide_extent(Index extent, Index divisor)
{
    return extent == unknown_extent ? unknown_extent : extent / divisor;
}

constexpr Index multiply_extent(Index extent, Index factor)
{
    return extent == unknown_extent ? unknown_extent : extent * factor;
}

constexpr Index divide_up(Index value, Index divisor)
{
    return (value + divisor - 1) / divisor;
}

constexpr Index round_up(Index value, Index multiple)
{
    return divide_up(value, multiple) * multiple;
}

/// The integer type that stores a quantized `type`. Any other type is returned unchanged.
DataType get_storage_type(DataType type);

/// The size of the next tile, at most `max_size`, when `remaining` elements are left. The last two tiles are
/// balanced, because a register tile of one or two rows is latency-bound.
constexpr Index get_balanced_tile_size(Index remaining, Index max_size)
{
    return remaining >= 2 * max_size ? max_size : remaining > max_size ? divide_up(remaining, 2) : remaining;
}

/// The half-open interval [first, last).
struct Range
{
    Index first = 0;
    Index last  = 0;

    Index size() const { return last - first; }

    bool operator==(const Range &) const = default;
};

/// The indices n below `count` for which `start + n * step` lies in [0, extent).
inline Range find_in_bounds_steps(Index start, Index step, Index count, Index extent)
{
    const auto count_steps_to = [&](Index bound)
    {
        return bound <= start ? 0
                              : std::min(count, step == 1 ? bound - start : divide_up(bound - start, step));
    };
    const Index first = count_steps_to(0);
    return {first, std::max(first, count_steps_to(extent))};
}

/// One integer for each axis, such as a shape or strides. A negative subscript counts from the end.
class Dims
{
public:
    Dims() = default;
    Dims(std::initializer_list<Index> values) { append(values); }

    static Dims filled(int count, Index value)
    {
        Dims extents;
        extents._values.fill(value);
        extents._size = count;
        return extents;
    }

    int  size() const { return _size; }
    bool empty() const { return _size == 0; }
    void push_back(Index value)
    {
        _values.at(_size) = value;
        ++_size;
    }

    Dims &append(std::span<const Index> values)
    {
        std::ranges::for_each(values, [this](Index value) { push_back(value); });
        return *this;
    }
    bool contains(Index value) const { return std::ranges::contains(*this, value); }

    /// Keeps the first `count` axes.
    void truncate(int count) { _size = count; }

    Index &operator[](Index axis) { return _values[axis < 0 ? axis + _size : axis]; }
    Index  operator[](Index axis) const { return _values[axis < 0 ? axis + _size : axis]; }

    Index       *begin() { return _values.data(); }
    Index       *end() { return begin() + _size; }
    const Index *begin() const { return _values.data(); }
    const Index *end() const { return begin() + _size; }

    /// Axes [first, last).
    Dims slice(int first, int last) const
    {
        Dims result;
        for (int axis = first; axis < last; ++axis)
        {
            result._values[axis - first] = _values[axis];
        }
        result._size = last - first;
        return result;
    }

    Index product() const { return std::accumulate(begin(), end(), Index{1}, std::multiplies()); }

    /// False if any extent is unknown.
    bool is_known() const { return !contains(unknown_extent); }

    Index product_or_unknown() const { return is_known() ? product() : unknown_extent; }

    bool operator==(const Dims &other) const { return std::ranges::equal(*this, other); }

private:
    std::array<Index, max_rank> _values{};
    int                         _size = 0;
};

/// As in "1x3x224x224", or "scalar".
std::string format_shape(std::span<const Index> shape);
std::string to_string(const Dims &shape);

/// The axes of an image.
enum ImageAxis : int
{
    batch_axis,
    channel_axis,
    height_axis,
    width_axis
};

struct TensorDesc
{
    /// UNKNOWN for an omitted optional operand.
    DataType type = DataType::UNKNOWN;
    Dims     shape{};
    /// In elements. The stride of an axis of extent 1 is ignored. Only the source of a copy may have negative
    /// strides.
    Dims strides{};
    /// Identifies the format of a constant that a back end has packed, and then replaces the strides.
    /// Otherwise 0.
    Index packing = 0;
    /// The dense host elements of an InputUsage::Parameter. Valid only during the call that receives the
    /// description.
    const void *values = nullptr;

    bool  is_present() const { return type != DataType::UNKNOWN; }
    int   rank() const { return shape.size(); }
    Index element_count() const { return shape.product(); }
    Index element_size() const;

    bool operator==(const TensorDesc &) const = default;
};

using TensorDescs = std::span<const TensorDesc>;

TensorDesc make_dense(DataType type, const Dims &shape);

/// Dense, with the axes in the same order in memory as `operand`'s.
TensorDesc make_dense_like(const TensorDesc &operand);

/// Dense, with the axes in memory in `order`, from the slowest to the fastest.
TensorDesc make_dense_in_order(DataType type, const Dims &shape, const Dims &order);

/// An image that is dense in NHWC.
inline TensorDesc make_nhwc_desc(DataType type, const Dims &shape)
{
    return make_dense_in_order(type, shape, {batch_axis, height_axis, width_axis, channel_axis});
}

/// Whether the elements are contiguous in row-major order.
bool is_dense(const TensorDesc &operand);

/// The size of a dense tensor with non-negative extents, saturated to SIZE_MAX. An extent of 0 counts as 1,
/// because the other extents still multiply into the strides.
std::size_t compute_size_bytes(DataType type, std::span<const Index> shape);

/// The axes from the largest stride to the smallest, after those that are broadcast.
Dims get_memory_order(const TensorDesc &operand);

/// Axis i of the result is axis `order[i]` of `operand`. An axis that `order` omits is fixed at index 0.
TensorDesc permuted(const TensorDesc &operand, const Dims &order);

/// The same elements in the same order under another shape, if strides can express that.
std::optional<TensorDesc> reshaped(const TensorDesc &operand, const Dims &shape);

/// An unknown extent broadcasts to any, and any to it.
bool broadcasts_to(const Dims &shape, const Dims &target);

/// The shape that both broadcast to, if there is one.
std::optional<Dims> broadcast_shapes(const Dims &first, const Dims &second);

/// Repeats `operand` to fill `shape`, aligning the last axes.
TensorDesc broadcast(const TensorDesc &operand, const Dims &shape);

/// Drops the axes of extent 1, and merges adjacent axes that are contiguous with each other in every operand.
/// The operands have one shape, before and after.
void       collapse(std::span<TensorDesc> operands);
TensorDesc collapsed(TensorDesc operand);
} // namespace arm_compute

template <>
struct std::formatter<arm_compute::Dims> : arm_compute::ToStringFormatter
{
};
