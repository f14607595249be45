#include "tests/reference/Layout.h"

#include <algorithm>
#include <stdexcept>

namespace arm_compute::test::reference
{
Array reshape(const Array &input, const Shape &shape)
{
    Array result(shape);
    if (result.values().size() != input.values().size())
    {
        throw std::invalid_argument("a reshape must keep the number of elements");
    }
    result.values() = input.values();
    return result;
}

Array permute(const Array &input, const std::vector<int> &order)
{
    Shape shape = input.shape();
    shape.resize(std::max(shape.size(), order.size()));
    std::transform(order.begin(), order.end(), shape.begin(), [&](int axis) { return input.extent(axis); });
    const auto element = [&](const Index &output)
    {
        Index source = output;
        for (size_t axis = 0; axis < order.size(); ++axis)
        {
            source[order[axis]] = output[axis];
        }
        return input[source];
    };
    return generate(shape, element);
}

Array transpose(const Array &input)
{
    return permute(input, {1, 0});
}

Array concatenate(const std::vector<Array> &inputs, size_t axis)
{
    Shape shape = inputs.front().shape();
    shape.resize(std::max(shape.size(), axis + 1), 1);
    shape[axis] = 0;
    for (const Array &input : inputs)
    {
        shape[axis] += input.extent(axis);
    }
    const auto element = [&](Index index)
    {
        auto input = inputs.begin();
        for (; index[axis] >= input->extent(axis); ++input)
        {
            index[axis] -= input->extent(axis);
        }
        return (*input)[index];
    };
    return generate(shape, element);
}

Array depth_to_space(const Array &input, int block)
{
    const int  channels = input.extent(channel_axis) / (block * block);
    const auto element  = [&](const Index &output)
    {
        const int x            = output[width_axis];
        const int y            = output[height_axis];
        const int block_offset = y % block * block + x % block;
        return input[{x / block, y / block, block_offset * channels + output[channel_axis],
                      output[batch_axis]}];
    };
    return generate({input.extent(width_axis) * block, input.extent(height_axis) * block, channels,
                     input.extent(batch_axis)},
                    element);
}
} // namespace arm_compute::test::reference
