#include "arm_compute/core/Helpers.h"

#include "src/core/ErrorFormat.h"
#include "src/platform/Singleton.h"

#include <string_view>

namespace arm_compute
{
Iterator::Iterator(const ITensor *tensor, const Window &window)
{
    std::uint8_t *const buffer = tensor != nullptr ? tensor->buffer() : nullptr;
    TIDEPOOL_THROW_IF(buffer == nullptr,
                      "Iterator: the tensor has no memory; allocate it, or acquire its memory group");
    _first_element = buffer + tensor->info()->offset_first_element_in_bytes();

    std::ptrdiff_t start = 0;
    for (std::size_t dimension = 0; dimension < MAX_DIMS; ++dimension)
    {
        const auto stride = static_cast<std::ptrdiff_t>(tensor->info()->strides_in_bytes()[dimension]);
        _steps[dimension] = window[dimension].step() * stride;
        start += window[dimension].start() * stride;
    }
    _offsets.fill(start);
}

void permute(TensorShape &shape, const PermutationVector &permutation)
{
    const TensorShape original = shape;
    for (std::size_t index = 0; index < permutation.num_dimensions(); ++index)
    {
        shape.set(index, original[permutation[index]]);
    }
}

const std::string &string_from_data_layout(DataLayout layout)
{
    const auto &names = platform::get_singleton(
        [] { return std::array<std::string, 5>{"UNKNOWN", "NCHW", "NHWC", "NCDHW", "NDHWC"}; });
    return names.at(static_cast<std::size_t>(layout));
}

std::size_t get_data_layout_dimension_index(DataLayout layout, DataLayoutDimension dimension)
{
    // A layout's name lists its dimensions, slowest first.
    const std::string &name         = string_from_data_layout(layout);
    const char         letter       = std::string_view("CHWDN").at(static_cast<std::size_t>(dimension));
    const std::size_t  letter_index = name.find(letter);
    TIDEPOOL_THROW_IF(layout == DataLayout::UNKNOWN || letter_index == std::string::npos,
                      "the layout {} has no dimension {}", name, letter);
    return name.size() - 1 - letter_index;
}

Coordinates index2coords(const TensorShape &shape, int index)
{
    TIDEPOOL_THROW_IF(index < 0 || static_cast<std::size_t>(index) >= shape.total_size(),
                      "index2coords: a tensor of {} has no element {}", to_string(shape), index);
    Coordinates position;
    std::size_t remaining = index;
    for (std::size_t dimension = 0; dimension < shape.num_dimensions(); ++dimension)
    {
        position.set(dimension, static_cast<int>(remaining % shape[dimension]));
        remaining /= shape[dimension];
    }
    return position;
}

int coords2index(const TensorShape &shape, const Coordinates &position)
{
    std::size_t index = 0;
    for (std::size_t dimension = MAX_DIMS; dimension-- > 0;)
    {
        index = index * shape[dimension] + position[dimension];
    }
    return static_cast<int>(index);
}
} // namespace arm_compute
