#pragma once

#include "src/core/TensorDesc.h"

namespace arm_compute::cpu
{
/// Several axes of a tensor, flattened into one index. A "run" is a range of indices with a constant stride.
class FlatAxes
{
public:
    FlatAxes() = default;

    struct Axis
    {
        Index extent;
        Index stride;
    };

    /// The outermost first.
    FlatAxes(std::initializer_list<Axis> axes)
    {
        std::ranges::for_each(axes, [&](Axis axis) { append(axis); });
    }

    /// Axes [begin, end) of `operand`.
    FlatAxes(const TensorDesc &operand, int begin, int end)
    {
        // GCC warns about the negative subscripts that Dims allows, though there are none here.
        const Index *const extents = operand.shape.begin();
        const Index *const strides = operand.strides.begin();
        for (int axis = begin; axis < end; ++axis)
        {
            append({extents[axis], strides[axis]});
        }
    }

    Index count() const { return _shape.product(); }

    /// Elements between consecutive indices of a run.
    Index stride() const { return _strides[-1]; }
    bool  has_constant_stride() const { return _shape.size() == 1; }
    bool  is_contiguous() const { return has_constant_stride() && stride() == 1; }

    /// Whether these are two axes of a dense matrix whose outer axis is the contiguous one.
    bool is_transposed() const { return _shape.size() == 2 && _strides[0] == 1 && _strides[1] == _shape[0]; }

    /// The length of the run that starts at `index`.
    Index get_run_length(Index index) const
    {
        return _shape[-1] - (has_constant_stride() ? index : index % _shape[-1]);
    }

    Index get_offset(Index index) const
    {
        Index outer_offset = 0;
        for (int axis = _shape.size() - 1; axis > 0; --axis)
        {
            outer_offset += index % _shape[axis] * _strides[axis];
            index /= _shape[axis];
        }
        return outer_offset + index * _strides[0];
    }

    /// Calls `callback(position, offset, length)` for each run in [begin, begin + count). `position` is
    /// relative to `begin`, and `offset` is in elements.
    template <typename Callback>
    void for_each_run(Index begin, Index count, const Callback &callback) const
    {
        for (Index position = 0; position < count;)
        {
            const Index length = std::min(get_run_length(begin + position), count - position);
            callback(position, get_offset(begin + position), length);
            position += length;
        }
    }

    /// Writes the addresses of the indices [begin, begin + count).
    template <typename T>
    void locate(T *base, Index begin, Index count, T **addresses) const
    {
        const auto fill = [&, run_stride = stride()](Index position, Index start, Index length)
        {
            for (Index index = 0; index < length; ++index)
            {
                addresses[position + index] = base + start + index * run_stride;
            }
        };
        for_each_run(begin, count, fill);
    }

private:
    /// Merges `axis` into the previous axis if their strides allow it.
    void append(Axis axis)
    {
        if (axis.extent == 1)
        {
            return;
        }
        if (_shape[-1] != 1 && _strides[-1] != axis.extent * axis.stride)
        {
            _shape.push_back(1);
            _strides.push_back(1);
        }
        _shape[-1] *= axis.extent;
        _strides[-1] = axis.stride;
    }

    Dims _shape{1};
    Dims _strides{1};
};
} // namespace arm_compute::cpu
