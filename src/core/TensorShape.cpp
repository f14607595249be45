#include "arm_compute/core/TensorShape.h"

#include "src/core/ErrorFormat.h"
#include "src/core/Saturating.h"

#include <ranges>

namespace arm_compute
{
TensorShape &TensorShape::set(std::size_t dimension, std::size_t value, bool apply_dim_correction,
                              bool increase_dim_unit)
{
    if (value == 0)
    {
        return *this = TensorShape();
    }
    fill_unused_slots();
    Dimensions::set(dimension, value, increase_dim_unit);
    if (apply_dim_correction)
    {
        drop_trailing_ones();
    }
    return *this;
}

void TensorShape::remove_dimension(std::size_t dimension, bool apply_dim_correction)
{
    remove(dimension);
    fill_unused_slots();
    if (apply_dim_correction)
    {
        drop_trailing_ones();
    }
}

void TensorShape::collapse(std::size_t count, std::size_t first)
{
    if (_num_dimensions > 0)
    {
        Dimensions::collapse(count, first);
        fill_unused_slots();
    }
}

TensorShape TensorShape::collapsed_from(std::size_t start) const
{
    TensorShape collapsed = *this;
    collapsed.collapse_from(start);
    return collapsed;
}

void TensorShape::shift_right(std::size_t step)
{
    set_num_dimensions(saturating_add(_num_dimensions, step));
    std::rotate(begin(), end() - step, end());
    drop_trailing_ones();
}

std::size_t TensorShape::total_size_upper(std::size_t dimension) const
{
    return std::accumulate(begin() + std::min(dimension, MAX_DIMS), end(), std::size_t{1},
                           saturating_multiply);
}

std::size_t TensorShape::total_size_lower(std::size_t dimension) const
{
    return std::accumulate(begin(), begin() + std::min(dimension, MAX_DIMS), std::size_t{1},
                           saturating_multiply);
}

void TensorShape::fill_unused_slots()
{
    std::fill(begin() + _num_dimensions, end(), 1);
}

void TensorShape::drop_trailing_ones()
{
    while (_num_dimensions > 1 && _id[_num_dimensions - 1] == 1)
    {
        --_num_dimensions;
    }
}

void TensorShape::broadcast_with(const TensorShape &other)
{
    if (_num_dimensions == 0)
    {
        *this = other;
        return;
    }
    for (std::size_t dimension = 0; dimension < other.num_dimensions(); ++dimension)
    {
        if (other[dimension] == 1 || other[dimension] == _id[dimension])
        {
            continue;
        }
        if (_id[dimension] != 1)
        {
            *this = TensorShape(0U);
            return;
        }
        Dimensions::set(dimension, other[dimension]);
    }
}

std::string to_string(const TensorShape &shape)
{
    return join_text(shape | std::views::take(std::max<std::size_t>(shape.num_dimensions(), 1)), "x",
                     [](std::size_t extent) { return std::to_string(extent); });
}
} // namespace arm_compute
