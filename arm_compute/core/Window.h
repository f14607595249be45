#pragma once

#include "arm_compute/core/Export.h"
#include "arm_compute/core/ITensorInfo.h"

#include <array>
#include <cstddef>

namespace arm_compute
{
/// An iteration space: a half-open range and a step for each of the six dimensions.
class TIDEPOOL_EXPORT Window
{
public:
    static constexpr std::size_t DimX = 0;
    static constexpr std::size_t DimY = 1;
    static constexpr std::size_t DimZ = 2;
    static constexpr std::size_t DimW = 3;
    static constexpr std::size_t DimV = 4;

    /// With a step of 0, an Iterator does not advance along the dimension.
    class Dimension
    {
    public:
        constexpr Dimension(int start = 0, int end = 1, int step = 1) : _start(start), _end(end), _step(step)
        {
        }

        constexpr int start() const { return _start; }
        constexpr int end() const { return _end; }
        constexpr int step() const { return _step; }

        void set_end(int end) { _end = end; }
        void set_step(int step) { _step = step; }

        friend bool operator==(const Dimension &lhs, const Dimension &rhs)
        {
            return lhs._start == rhs._start && lhs._end == rhs._end && lhs._step == rhs._step;
        }

    private:
        int _start;
        int _end;
        int _step;
    };

    const Dimension &operator[](std::size_t dimension) const { return _dimensions.at(dimension); }
    const Dimension &x() const { return _dimensions[DimX]; }
    const Dimension &y() const { return _dimensions[DimY]; }
    const Dimension &z() const { return _dimensions[DimZ]; }

    void set(std::size_t dimension, const Dimension &range) { _dimensions.at(dimension) = range; }
    void set_dimension_step(std::size_t dimension, int step) { _dimensions.at(dimension).set_step(step); }
    void shift(std::size_t dimension, int distance);

    /// Sets the ranges from `first_dimension` up to the rank of `shape` to its extents. Other ranges are
    /// unchanged.
    void use_tensor_dimensions(const TensorShape &shape, std::size_t first_dimension = DimX);

    std::size_t num_iterations(std::size_t dimension) const;
    std::size_t num_iterations_total() const;

    /// Throws if a range ends before its start, or its length is not a multiple of its step.
    void validate() const;

    /// Returns partition `id` of `total` nearly equal partitions along `dimension`.
    Window split_window(std::size_t dimension, std::size_t id, std::size_t total) const;

    /// Merges dimensions [first, last) into `first` if this covers all of `full_window` along them.
    Window collapse_if_possible(const Window &full_window, std::size_t first, std::size_t last,
                                bool *has_collapsed = nullptr) const;
    Window collapse_if_possible(const Window &full_window, std::size_t first,
                                bool *has_collapsed = nullptr) const
    {
        return collapse_if_possible(full_window, first, MAX_DIMS, has_collapsed);
    }

    /// Returns the window for an operand of `shape`, with a step of 0 along each dimension of extent 1.
    Window broadcast_if_dimension_le_one(const TensorShape &shape) const;
    Window broadcast_if_dimension_le_one(const ITensorInfo &info) const
    {
        return broadcast_if_dimension_le_one(info.tensor_shape());
    }

    // A slice covers the lowest dimensions, at one index of the others. Sliding returns false after the last
    // slice.
    Window first_slice_window_1D() const { return first_slice(1); }
    Window first_slice_window_2D() const { return first_slice(2); }
    Window first_slice_window_3D() const { return first_slice(3); }
    Window first_slice_window_4D() const { return first_slice(4); }
    bool   slide_window_slice_1D(Window &slice) const { return slide(slice, 1); }
    bool   slide_window_slice_2D(Window &slice) const { return slide(slice, 2); }
    bool   slide_window_slice_3D(Window &slice) const { return slide(slice, 3); }
    bool   slide_window_slice_4D(Window &slice) const { return slide(slice, 4); }

    friend bool operator==(const Window &lhs, const Window &rhs)
    {
        return lhs._dimensions == rhs._dimensions;
    }

private:
    Window first_slice(std::size_t rank) const;
    bool   slide(Window &slice, std::size_t rank) const;

    std::array<Dimension, MAX_DIMS> _dimensions;
};
} // namespace arm_compute
