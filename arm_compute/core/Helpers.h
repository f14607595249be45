// Loops over a tensor's elements, and conversions between indices, coordinates and layouts.
#pragma once

#include "arm_compute/core/Export.h"
#include "arm_compute/core/ITensor.h"
#include "arm_compute/core/Types.h"
#include "arm_compute/core/Window.h"

#include <array>
#include <cstddef>
#include <cstdint>

namespace arm_compute
{
/// Iterates over the elements of `tensor` in a window. It caches the buffer address at construction.
class TIDEPOOL_EXPORT Iterator
{
public:
    Iterator() = default;

    /// Throws if the tensor has no memory.
    Iterator(const ITensor *tensor, const Window &window);

    /// Advances one step along `dimension`, and resets the lower dimensions to the window start.
    void increment(std::size_t dimension)
    {
        _offsets[dimension] += _steps[dimension];
        restart_below(dimension);
    }

    /// Resets `dimension` and the lower dimensions to the window start.
    void reset(std::size_t dimension) { restart_below(dimension + 1); }

    /// Byte offset from the tensor's first element.
    std::size_t   offset() const { return _offsets[0]; }
    std::uint8_t *ptr() const { return _first_element + _offsets[0]; }

private:
    void restart_below(std::size_t dimension)
    {
        std::fill_n(_offsets.begin(), dimension, _offsets[dimension]);
    }

    std::uint8_t                            *_first_element = nullptr;
    std::array<std::ptrdiff_t, MAX_DIMS>     _steps{};
    std::array<std::ptrdiff_t, MAX_DIMS + 1> _offsets{}; // The last entry is the window start.
};

namespace detail
{
template <std::size_t Rank, typename Callback, typename... Iterators>
void loop_over(const Window &window, Coordinates &position, Callback &callback, Iterators &...iterators)
{
    if constexpr (Rank == 0)
    {
        callback(static_cast<const Coordinates &>(position));
    }
    else
    {
        const Window::Dimension range = window[Rank - 1];
        ARM_COMPUTE_EXIT_ON_MSG(range.step() <= 0 && range.start() < range.end(),
                                "a loop's step must be positive");
        for (int index = range.start(); index < range.end(); index += range.step())
        {
            position.set(Rank - 1, index);
            loop_over<Rank - 1>(window, position, callback, iterators...);
            (iterators.increment(Rank - 1), ...);
        }
    }
}
} // namespace detail

/// Calls `callback(coordinates)` for each point of `window`, dimension 0 innermost, on the calling thread.
/// Each iterator advances by the steps of its own window.
template <typename Callback, typename... Iterators>
void execute_window_loop(const Window &window, Callback &&callback, Iterators &&...iterators)
{
    Coordinates position;
    detail::loop_over<MAX_DIMS>(window, position, callback, iterators...);
}

/// Permutes in place: new dimension i is old dimension `permutation[i]`.
template <typename T>
void permute(Dimensions<T> &dimensions, const PermutationVector &permutation)
{
    const Dimensions<T> original = dimensions;
    for (std::size_t index = 0; index < permutation.num_dimensions(); ++index)
    {
        dimensions.set(index, original[permutation[index]]);
    }
}

TIDEPOOL_EXPORT void permute(TensorShape &shape, const PermutationVector &permutation);

/// Returns the index of `dimension` in a shape of `layout`. Throws if `layout` has no such dimension.
TIDEPOOL_EXPORT std::size_t get_data_layout_dimension_index(DataLayout layout, DataLayoutDimension dimension);

// Conversions between coordinates and the linear element index in a dense tensor.
TIDEPOOL_EXPORT Coordinates index2coords(const TensorShape &shape, int index);
TIDEPOOL_EXPORT int         coords2index(const TensorShape &shape, const Coordinates &position);
} // namespace arm_compute
