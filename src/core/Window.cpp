#include "arm_compute/core/Window.h"

#include "src/core/ErrorFormat.h"

#include <utility>

namespace arm_compute
{
void Window::shift(std::size_t dimension, int distance)
{
    const Dimension range = (*this)[dimension];
    set(dimension, {range.start() + distance, range.end() + distance, range.step()});
}

void Window::use_tensor_dimensions(const TensorShape &shape, std::size_t first_dimension)
{
    for (std::size_t dimension = first_dimension; dimension < shape.num_dimensions(); ++dimension)
    {
        TIDEPOOL_THROW_IF(!std::in_range<int>(shape[dimension]),
                          "Window: dimension {} of {} is too long for a window", dimension, to_string(shape));
        set(dimension, {0, std::max(static_cast<int>(shape[dimension]), 1)});
    }
}

std::size_t Window::num_iterations(std::size_t dimension) const
{
    const Dimension   &range  = (*this)[dimension];
    const std::int64_t length = std::int64_t{range.end()} - range.start();
    return length > 0 && range.step() > 0 ? (length + range.step() - 1) / range.step() : 0;
}

std::size_t Window::num_iterations_total() const
{
    std::size_t total = 1;
    for (std::size_t dimension = 0; dimension < MAX_DIMS; ++dimension)
    {
        total *= num_iterations(dimension);
    }
    return total;
}

void Window::validate() const
{
    for (std::size_t dimension = 0; dimension < MAX_DIMS; ++dimension)
    {
        const Dimension &range = (*this)[dimension];
        TIDEPOOL_THROW_IF(range.end() < range.start() ||
                              (range.step() != 0 && (range.end() - range.start()) % range.step() != 0),
                          "Window: dimension {} cannot go from {} to {} in steps of {}", dimension,
                          range.start(), range.end(), range.step());
    }
}

Window Window::split_window(std::size_t dimension, std::size_t id, std::size_t total) const
{
    TIDEPOOL_THROW_IF(id >= total, "Window: there is no part {} of {}", id, total);
    const Dimension  &range           = (*this)[dimension];
    const std::size_t steps           = num_iterations(dimension);
    const auto        get_chunk_start = [&](std::size_t chunk)
    {
        const auto preceding_steps =
            static_cast<std::int64_t>(chunk * (steps / total) + std::min(chunk, steps % total));
        return static_cast<int>(
            std::min<std::int64_t>(range.start() + preceding_steps * range.step(), range.end()));
    };
    Window chunk = *this;
    chunk.set(dimension, {get_chunk_start(id), get_chunk_start(id + 1), range.step()});
    return chunk;
}

Window Window::collapse_if_possible(const Window &full_window, std::size_t first, std::size_t last,
                                    bool *has_collapsed) const
{
    Window collapsed   = *this;
    bool   is_possible = true;
    for (std::size_t dimension = first; dimension < last && is_possible; ++dimension)
    {
        const Dimension &range = (*this)[dimension];
        is_possible =
            range == Dimension(0, full_window[dimension].end()) && full_window[dimension].start() == 0;
        if (dimension > first)
        {
            collapsed.set(first, {0, collapsed[first].end() * range.end()});
            collapsed.set(dimension, {});
        }
    }
    if (has_collapsed != nullptr)
    {
        *has_collapsed = is_possible;
    }
    return is_possible ? collapsed : *this;
}

Window Window::broadcast_if_dimension_le_one(const TensorShape &shape) const
{
    Window window = *this;
    for (std::size_t dimension = 0; dimension < MAX_DIMS; ++dimension)
    {
        if (shape[dimension] <= 1)
        {
            window.set(dimension, {0, 0, 0});
        }
    }
    return window;
}

Window Window::first_slice(std::size_t rank) const
{
    Window slice = *this;
    for (std::size_t dimension = rank; dimension < MAX_DIMS; ++dimension)
    {
        const int start = (*this)[dimension].start();
        slice.set(dimension, {start, start + 1});
    }
    return slice;
}

bool Window::slide(Window &slice, std::size_t rank) const
{
    for (std::size_t dimension = rank; dimension < MAX_DIMS; ++dimension)
    {
        const Dimension &range = (*this)[dimension];
        const int        next  = slice[dimension].start() + std::max(range.step(), 1);
        const int        start = next < range.end() ? next : range.start();
        slice.set(dimension, {start, start + 1});
        if (next < range.end())
        {
            return true;
        }
    }
    return false;
}
} // namespace arm_compute
