// Squares a box of the image, including its halo, and sums the windows from that. A square window is summed
// along its outer axis while squaring. The box's three axes are in memory order, so one loop serves both
// layouts and all window types.
#include "src/core/operators/Normalization.h"

#include "src/cpu/CpuOperator.h"

#include "src/cpu/kernels/reduction/Lrn.h"

namespace arm_compute::cpu
{
namespace
{
/// 64 KiB.
constexpr Index max_squares = 16384;
/// Rows are not split below this length while another axis can be.
constexpr Index  min_preferred_row_length = 512;
constexpr double cycles_per_lrn_element   = 3;

class LocalResponseNormalization final : public CpuOperator
{
public:
    explicit LocalResponseNormalization(const ops::LocalResponseNormalization &attributes)
        : _info(attributes.info),
          _order(attributes.layout == DataLayout::NCHW ? Dims{0, 1, 2, 3} : Dims{0, 2, 3, 1})
    {
        const Index radius = _info.norm_size() / 2;
        const Dims  image_radii{0, _info.is_cross_map() ? radius : 0,
                                _info.type() == NormType::IN_MAP_2D ? radius : 0,
                                _info.is_in_map() ? radius : 0};
        for (const Index axis : _order)
        {
            _radii.push_back(image_radii[axis]);
        }
        if (_info.type() == NormType::IN_MAP_2D)
        {
            _outer_axis   = attributes.layout == DataLayout::NCHW ? 2 : 1;
            _outer_radius = std::exchange(_radii[_outer_axis], 0);
        }
    }

    std::size_t reshape(TensorDescs operands, int thread_count) override
    {
        _input  = permuted(operands[0], _order);
        _output = permuted(operands[1], _order);

        // Two axes without a window are merged into one longer row.
        const auto has_no_gaps = [](const TensorDesc &image)
        { return image.strides[2] == image.shape[3] && image.strides[3] == 1; };
        if (_radii[2] == 0 && _radii[3] == 0 && _outer_radius == 0 && has_no_gaps(_input) &&
            has_no_gaps(_output))
        {
            for (TensorDesc *image : {&_input, &_output})
            {
                image->shape[3] *= std::exchange(image->shape[2], 1);
            }
        }

        Dims box = _input.shape;
        box[0]   = 1;
        while (count_squares(box) > max_squares && box.product() > 1)
        {
            Index &extent = box[choose_axis_to_halve(box)];
            extent        = divide_up(extent, 2);
        }
        Index count = 1;
        for (int axis = 0; axis < 4; ++axis)
        {
            _partitions[axis] = Partition(_input.shape[axis], box[axis]);
            count *= _partitions[axis].count;
        }
        _parallel_for =
            ParallelFor::for_cost(count, static_cast<double>(_input.element_count()) * cycles_per_lrn_element,
                                  thread_count, count_squares(box) * sizeof(float));
        return _parallel_for.workspace_bytes();
    }

    void run(Views views, const RunContext &context) const override
    {
        _parallel_for.run(
            context, [&](Index task, View scratch)
            { run_task(task, views[0].as<float>(), views[1].as<float>(), scratch.as<float>()); });
    }

private:
    Index count_squares(const Dims &box) const
    {
        Index squares = 1;
        for (int axis = 1; axis < 4; ++axis)
        {
            squares *= std::min(box[axis] + 2 * _radii[axis], _input.shape[axis]);
        }
        return squares;
    }

    /// Splitting an axis without a window adds no halo.
    int choose_axis_to_halve(const Dims &box) const
    {
        for (const int axis : {1, 2, 3})
        {
            if (_radii[axis] == 0 && box[axis] > (axis == 3 ? min_preferred_row_length : 1))
            {
                return axis;
            }
        }
        return static_cast<int>(std::ranges::max_element(box) - box.begin());
    }

    Range add_halo(int axis, Range range, Index radius) const
    {
        return {std::max<Index>(range.first - radius, 0), std::min(range.last + radius, _input.shape[axis])};
    }
    Range add_halo(int axis, Range range) const { return add_halo(axis, range, _radii[axis]); }

    void run_task(Index task, const float *input, float *output, float *squares) const
    {
        const std::array box =
            get_task_ranges(task, _partitions[0], _partitions[1], _partitions[2], _partitions[3]);
        const std::array halo_box{box[0], add_halo(1, box[1]), add_halo(2, box[2]), add_halo(3, box[3])};
        const auto       offset = [&](const TensorDesc &image, Index slice, Index row, Index column)
        {
            return box[0].first * image.strides[0] + slice * image.strides[1] + row * image.strides[2] +
                   column;
        };

        const Index row_stride   = halo_box[3].size();
        const Index slice_stride = halo_box[2].size() * row_stride;
        // Whole rows of a slice that share their outer window are merged.
        const bool has_constant_stride =
            (_outer_axis == 1 || _outer_radius == 0) && _input.strides[2] == row_stride;
        const Index merged_count = has_constant_stride ? halo_box[2].size() : 1;
        float      *dst          = squares;
        for (Index slice = halo_box[1].first; slice < halo_box[1].last; ++slice)
        {
            for (Index row = halo_box[2].first; row < halo_box[2].last;
                 row += merged_count, dst += merged_count * row_stride)
            {
                const Index centre = _outer_axis == 1 ? slice : row;
                const Range taps   = add_halo(_outer_axis, {centre, centre + 1}, _outer_radius);
                const Index stride = _input.strides[_outer_axis];
                sum_squares(input + offset(_input, slice, row, halo_box[3].first) +
                                (taps.first - centre) * stride,
                            {taps.size(), stride}, merged_count * row_stride, dst);
            }
        }

        const LrnParams params{_info.kappa(), _info.scale_coeff(), _info.beta()};
        const Index     length = box[3].size();
        const Index     rows_in_run =
            _input.strides[2] == length && _output.strides[2] == length ? box[2].size() : 1;
        for (Index slice = box[1].first; slice < box[1].last; ++slice)
        {
            const Range        slices      = add_halo(1, {slice, slice + 1});
            const float *const base        = squares + (slices.first - halo_box[1].first) * slice_stride;
            float *const       window_sums = output + offset(_output, slice, box[2].first, box[3].first);
            if (_radii[3] > 0)
            {
                sum_along_rows(base, {box[2].size(), row_stride}, row_stride, _radii[3],
                               {box[3].first - halo_box[3].first, box[3].last - halo_box[3].first},
                               window_sums, _output.strides[2]);
            }
            for (Index row = box[2].first; row < box[2].last && _radii[3] == 0; ++row)
            {
                const Range rows = add_halo(2, {row, row + 1});
                sum_rows(base + (rows.first - halo_box[2].first) * row_stride,
                         _radii[1] > 0 ? StridedCount{slices.size(), slice_stride}
                                       : StridedCount{rows.size(), row_stride},
                         length, window_sums + (row - box[2].first) * _output.strides[2]);
            }
            for (Index row = 0; row < box[2].size(); row += rows_in_run)
            {
                compute_lrn(params, input + offset(_input, slice, box[2].first + row, box[3].first),
                            window_sums + row * _output.strides[2], rows_in_run * length);
            }
        }
    }

    NormalizationLayerInfo   _info;
    Dims                     _order;
    Dims                     _radii; // Excludes a square window's outer axis.
    int                      _outer_axis   = 1;
    Index                    _outer_radius = 0;
    TensorDesc               _input;
    TensorDesc               _output;
    std::array<Partition, 4> _partitions;
    ParallelFor              _parallel_for;
};
} // namespace

TIDEPOOL_REGISTER_CPU_OPERATOR(LocalResponseNormalization, LocalResponseNormalization);
} // namespace arm_compute::cpu
