#include "tests/reference/NdArray.h"

#include <algorithm>

namespace arm_compute::test::reference
{
std::size_t NdArray::get_flat_index(const NdShape &position) const
{
    std::size_t slot = 0;
    for (std::size_t axis = 0; axis < shape.size(); ++axis)
    {
        const std::int64_t coordinate = position.at(position.size() - shape.size() + axis);
        slot                          = slot * shape[axis] + (shape[axis] == 1 ? 0 : coordinate);
    }
    return slot;
}

void for_each_position(const NdShape &shape, const std::function<void(const NdShape &)> &visit)
{
    NdShape position(shape.size());
    for (bool is_done = std::ranges::contains(shape, 0); !is_done;)
    {
        visit(position);
        is_done = true;
        for (std::size_t axis = shape.size(); is_done && axis-- > 0;)
        {
            is_done        = ++position[axis] == shape[axis];
            position[axis] = is_done ? 0 : position[axis];
        }
    }
}

NdArray generate_nd(DataType type, const NdShape &shape,
                    const std::function<Scalar(const NdShape &)> &element)
{
    NdArray result{type, shape};
    for_each_position(shape, [&](const NdShape &position) { result.values.push_back(element(position)); });
    return result;
}
} // namespace arm_compute::test::reference
