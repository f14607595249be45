// The base class of shapes, coordinates and strides. Dimension 0 varies fastest in memory.
#pragma once

#include "arm_compute/core/Error.h"
#include "arm_compute/core/Export.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <functional>
#include <numeric>
#include <type_traits>

namespace arm_compute
{
constexpr std::size_t MAX_DIMS = 6;

/// An array of MAX_DIMS values and a rank. An index of MAX_DIMS or more throws std::out_of_range.
template <typename T>
class TIDEPOOL_EXPORT Dimensions
{
public:
    static constexpr std::size_t num_max_dimensions = MAX_DIMS;

    template <typename... Ts, typename = std::enable_if_t<(std::is_convertible_v<Ts, T> && ...)>>
    constexpr Dimensions(Ts... values) : _id{{static_cast<T>(values)...}}, _num_dimensions(sizeof...(values))
    {
    }

    /// Sets entry `dimension` and raises the rank to include it, unless `value` is 1 and `increase_dim_unit`
    /// is false.
    void set(std::size_t dimension, T value, bool increase_dim_unit = true)
    {
        _id.at(dimension) = value;
        if (increase_dim_unit || value != 1)
        {
            _num_dimensions = std::max(_num_dimensions, dimension + 1);
        }
    }

    T x() const { return _id[0]; }
    T y() const { return _id[1]; }
    T z() const { return _id[2]; }

    const T &operator[](std::size_t dimension) const { return _id.at(dimension); }
    /// Writing through the reference does not change the rank.
    T &operator[](std::size_t dimension) { return _id.at(dimension); }

    std::size_t num_dimensions() const { return _num_dimensions; }
    void        set_num_dimensions(std::size_t rank)
    {
        ARM_COMPUTE_EXIT_ON_MSG_VAR(rank > MAX_DIMS, "rank %zu is above the limit of %zu", rank, MAX_DIMS);
        _num_dimensions = rank;
    }

    /// Replaces `count` dimensions, starting at `first`, with their product.
    void collapse(std::size_t count, std::size_t first = 0)
    {
        const std::size_t last = std::min(_num_dimensions, first + count);
        for (std::size_t merged = first + 1; merged < last; ++merged)
        {
            _id[first] *= _id[first + 1];
            remove(first + 1);
        }
    }

    void collapse_from(std::size_t start) { collapse(MAX_DIMS, start); }

    /// Removes `dimension` and shifts the higher dimensions down.
    void remove(std::size_t dimension)
    {
        if (dimension < _num_dimensions)
        {
            std::rotate(begin() + dimension, begin() + dimension + 1, end());
            --_num_dimensions;
            std::fill(begin() + _num_dimensions, end(), T{0});
        }
    }

    // Iteration covers all MAX_DIMS entries, regardless of the rank.
    auto begin() { return _id.begin(); }
    auto end() { return _id.end(); }
    auto begin() const { return _id.begin(); }
    auto end() const { return _id.end(); }
    auto cbegin() const { return _id.cbegin(); }
    auto cend() const { return _id.cend(); }

    friend bool operator==(const Dimensions &lhs, const Dimensions &rhs)
    {
        return lhs._num_dimensions == rhs._num_dimensions && lhs._id == rhs._id;
    }
    friend bool operator!=(const Dimensions &lhs, const Dimensions &rhs) { return !(lhs == rhs); }

protected:
    std::array<T, MAX_DIMS> _id;
    std::size_t             _num_dimensions;
};
} // namespace arm_compute
