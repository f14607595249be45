// The references' own tensor: dense float64, with dimensions fastest first as in ACL. Images are always
// (width, height, channels, batches); the fixtures convert to the layout under test.
//
// Nothing in this directory calls the library. It borrows only the names of enumerators.
#pragma once

#include <array>
#include <cstddef>
#include <vector>

namespace arm_compute::test::reference
{
constexpr int max_rank = 6;

using Shape = std::vector<int>;
using Index = std::array<int, max_rank>;

enum ImageAxis
{
    width_axis,
    height_axis,
    channel_axis,
    batch_axis
};

class Array
{
public:
    /// No values at all, which stands for an optional operand that is left out.
    Array() = default;

    explicit Array(Shape shape, double value = 0);

    const Shape &shape() const { return _shape; }
    bool         empty() const { return _values.empty(); }

    /// One beyond the rank.
    int extent(size_t axis) const { return axis < _shape.size() ? _shape[axis] : 1; }

    std::vector<double>       &values() { return _values; }
    const std::vector<double> &values() const { return _values; }

    /// An axis of extent 1 ignores its coordinate, which is broadcasting.
    double operator[](const Index &index) const
    {
        size_t position = 0;
        for (int axis = 0; axis < max_rank; ++axis)
        {
            position += index[axis] * _strides[axis];
        }
        return _values[position];
    }

    /// The element of a per-channel vector, or `fallback` if the vector is left out.
    double value_or(int channel, double fallback) const { return empty() ? fallback : _values[channel]; }

private:
    Shape                        _shape;
    std::array<size_t, max_rank> _strides{};
    std::vector<double>          _values;
};

/// Steps to the next index in memory order.
void advance(Index &index, const Shape &shape);

/// The array whose element at each index is `element(index)`.
template <typename Element>
Array generate(const Shape &shape, Element element)
{
    Array result(shape);
    Index index{};
    for (double &value : result.values())
    {
        value = element(index);
        advance(index, shape);
    }
    return result;
}
} // namespace arm_compute::test::reference
