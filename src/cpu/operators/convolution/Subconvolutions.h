// Along one axis of a deconvolution, outputs that are a stride apart form a phase. They all use the same
// kernel taps, so a phase is a subconvolution of stride 1 with those taps reversed.
#pragma once

#include "src/core/operators/Convolution.h"
#include "src/core/operators/Deconvolution.h"
#include "src/cpu/operators/gemm/MatrixPackers.h"

namespace arm_compute::cpu
{
/// The taps of one phase, which are evenly spaced. A phase may have none.
struct PhaseTaps
{
    Index last  = 0;
    Index count = 0;
    /// The total tap count of the preceding sets.
    Index preceding_count = 0;
};

/// The partition of one kernel axis into the phases' tap sets. It does not depend on the padding.
class TapSets
{
public:
    TapSets() = default;
    TapSets(const ops::WindowAxis &axis, Index kernel)
        : _kernel(kernel), _count(std::min(ops::get_tap_period(axis), kernel))
    {
    }

    /// Also the distance between a set's taps.
    Index count() const { return _count; }

    /// The set that starts at tap `first`. Set sizes do not increase, and differ by at most one.
    PhaseTaps operator[](Index first) const
    {
        const Index taps = divide_up(_kernel - first, _count);
        return {first + (taps - 1) * _count, taps,
                first * (_kernel / _count) + std::min(first, _kernel % _count)};
    }

private:
    Index _kernel = 1;
    Index _count  = 1;
};

/// The input distance between adjacent taps of a phase.
inline Index get_phase_dilation(const ops::WindowAxis &axis)
{
    return axis.dilation / std::gcd(axis.stride, axis.dilation);
}

/// A range of consecutive outputs of one phase, as a convolution.
struct Subconvolution
{
    Index           first_output = 0;
    Index           outputs      = 0;
    PhaseTaps       taps;
    ops::WindowAxis window;
};

class Phases
{
public:
    Phases() = default;
    Phases(const ops::Deconvolution &attributes, ImageAxis axis, TensorDescs operands)
        : _axis(axis == height_axis ? attributes.window.y : attributes.window.x),
          _sets(_axis, operands[ops::weights_input].shape[axis]),
          _crop(*attributes.crop(axis, operands[ops::image_input], operands[ops::weights_input]))
    {
    }

    Index count() const { return std::min(_axis.stride, _crop.extent); }
    /// The output count of the first phase, which is the maximum.
    Index          length() const { return divide_up(_crop.extent, _axis.stride); }
    const TapSets &sets() const { return _sets; }

    /// The subconvolution for the outputs `range` of `phase`, clipped to the output.
    Subconvolution get_subconvolution(Index phase, Range range) const
    {
        Subconvolution result;
        result.first_output = phase + range.first * _axis.stride;
        result.outputs = std::min(range.last, divide_up(_crop.extent - phase, _axis.stride)) - range.first;
        for (Index set = 0; set < _sets.count(); ++set)
        {
            // A tap carries input position i to i * stride + tap * dilation of the whole result.
            const Index distance = _crop.first + result.first_output - _sets[set].last * _axis.dilation;
            if (distance % _axis.stride == 0)
            {
                result.taps   = _sets[set];
                result.window = {1, get_phase_dilation(_axis), -distance / _axis.stride, 0};
                break;
            }
        }
        return result;
    }

private:
    ops::WindowAxis          _axis;
    TapSets                  _sets;
    ops::Deconvolution::Crop _crop;
};

/// A deconvolution's weights as one RHS matrix per pair of tap sets. The packed matrices are consecutive.
class SubconvolutionWeights
{
public:
    SubconvolutionWeights() = default;
    SubconvolutionWeights(const ops::Deconvolution &attributes, const TensorDesc &weights)
        : _weights(weights), _groups(attributes.groups), _ys(attributes.window.y, weights.shape[height_axis]),
          _xs(attributes.window.x, weights.shape[width_axis]),
          _has_row_segments(get_phase_dilation(attributes.window.x) == 1 && attributes.groups == 1),
          _elements_per_tap(weights.shape[0] * round_up(weights.shape[1], get_gemm_config().lanes))
    {
        // The first pair of sets is the largest.
        const auto largest =
            static_cast<Index>(get_matrix(_ys[0], _xs[0]).packed_bytes()) / weights.element_size();
        _gap_elements = largest - _ys[0].count * _xs[0].count * _elements_per_tap;
    }

    PackedFormat get_packed_format() const
    {
        const Dims &shape  = _weights.shape;
        TensorDesc  packed = make_dense(_weights.type, shape);
        // Encodes all that the format depends on besides the shape. The sign distinguishes it from a
        // convolution's.
        const Index format_id =
            (_groups * (shape[height_axis] + 1) + _ys.count()) * (shape[width_axis] + 1) + _xs.count();
        packed.packing            = -(2 * format_id + (_has_row_segments ? 1 : 0));
        const Index element_count = shape[height_axis] * shape[width_axis] * _elements_per_tap +
                                    _ys.count() * _xs.count() * _gap_elements;
        return {packed, static_cast<std::size_t>(element_count * _weights.element_size())};
    }

    void pack(View src, View dst) const
    {
        for (Index y = 0; y < _ys.count(); ++y)
        {
            for (Index x = 0; x < _xs.count(); ++x)
            {
                get_matrix(_ys[y], _xs[x])
                    .pack(src + get_offset(_ys[y], _xs[x]), dst + get_packed_offset(_ys[y], _xs[x]));
            }
        }
    }

    GemmType gemm_type() const { return _weights.type == DataType::F16 ? GemmType::F32xF16 : GemmType::F32; }
    bool     is_packed() const { return _weights.packing != 0; }

    /// The pixels under a kernel row form one segment if they are contiguous in a dense input.
    Index taps_per_segment(const PhaseTaps &x) const { return _has_row_segments ? x.count : 1; }

    KBlocking get_k_blocking(const PhaseTaps &y, const PhaseTaps &x) const
    {
        return KBlocking(taps_per_segment(x) * group_channels(), y.count * x.count / taps_per_segment(x));
    }

    RhsMatrix get_matrix(const PhaseTaps &y, const PhaseTaps &x) const
    {
        const Dims      &strides = _weights.strides;
        const TensorDesc reversed{_weights.type,
                                  {_groups, y.count, x.count, group_channels(), _weights.shape[1]},
                                  {group_channels() * strides[0], -_ys.count() * strides[height_axis],
                                   -_xs.count() * strides[width_axis], strides[0], strides[1]}};
        return {reversed, 1, 1, get_k_blocking(y, x), is_packed()};
    }

    /// The offset of get_matrix(), in bytes.
    Index get_offset(const PhaseTaps &y, const PhaseTaps &x) const
    {
        return is_packed()
                   ? get_packed_offset(y, x)
                   : (y.last * _weights.strides[height_axis] + x.last * _weights.strides[width_axis]) *
                         _weights.element_size();
    }

private:
    Index group_channels() const { return _weights.shape[0] / _groups; }
    Index get_packed_offset(const PhaseTaps &y, const PhaseTaps &x) const
    {
        const Index preceding_pairs = y.last % _ys.count() * _xs.count() + x.last % _xs.count();
        return ((y.preceding_count * _weights.shape[width_axis] + y.count * x.preceding_count) *
                    _elements_per_tap +
                preceding_pairs * _gap_elements) *
               _weights.element_size();
    }

    TensorDesc _weights;
    Index      _groups = 1;
    TapSets    _ys;
    TapSets    _xs;
    bool       _has_row_segments = false;
    Index      _elements_per_tap = 0;
    /// Elements reserved per packed matrix for the gaps between its K blocks.
    Index _gap_elements = 0;
};
} // namespace arm_compute::cpu
