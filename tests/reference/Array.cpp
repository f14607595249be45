#include "tests/reference/Array.h"

#include <utility>

namespace arm_compute::test::reference
{
Array::Array(Shape shape, double value) : _shape(std::move(shape))
{
    size_t count = 1;
    for (size_t axis = 0; axis < _shape.size(); ++axis)
    {
        _strides.at(axis) = _shape[axis] == 1 ? 0 : count;
        count *= _shape[axis];
    }
    _values.assign(count, value);
}

void advance(Index &index, const Shape &shape)
{
    for (size_t axis = 0; axis < shape.size(); ++axis)
    {
        if (++index[axis] < shape[axis])
        {
            return;
        }
        index[axis] = 0;
    }
}
} // namespace arm_compute::test::reference
