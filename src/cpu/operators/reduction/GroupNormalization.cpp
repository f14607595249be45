// Computes the moments of each (image, channel), merges them per group, and then applies a batch
// normalization.
#include "src/core/operators/Normalization.h"
#include "src/cpu/CpuOperator.h"
#include "src/cpu/kernels/elementwise/Elementwise.h"
#include "src/cpu/kernels/reduction/Moments.h"
#include "src/cpu/operators/elementwise/ElementwiseLoop.h"
#include "src/cpu/operators/reduction/ReductionLayout.h"

namespace arm_compute::cpu
{
namespace
{
constexpr double cycles_per_grouped_element = 0.5;

class GroupNormalization final : public CpuOperator
{
public:
    explicit GroupNormalization(const ops::GroupNormalization &attributes) : _attributes(attributes) {}

    std::size_t reshape(TensorDescs operands, int thread_count) override
    {
        const Dims &shape = operands[input].shape;
        _channels         = shape[channel_axis];
        _planes           = shape[batch_axis] * _channels;
        _group_size       = _channels / _attributes.groups.value_or(_channels);

        Dims statistic_shape = shape;
        std::fill(statistic_shape.begin() + 2, statistic_shape.end(), 1);
        const TensorDesc statistic    = make_dense(DataType::F32, statistic_shape);
        const Dims       spatial_axes = ops::make_axis_list(shape.size()).slice(2, shape.size());
        _plane                        = ReductionLayout(operands[input], spatial_axes);
        _grid = make_slice_grid({operands[input], statistic}, spatial_axes, thread_count,
                                cycles_per_grouped_element);
        _loop = ElementwiseLoop({operands[input], statistic, statistic, statistic}, operands[output],
                                thread_count);
        return _planes * (sizeof(Moments) + 3 * sizeof(float));
    }

    void run(Views views, const RunContext &context) const override
    {
        auto *const  moments = context.workspace.as<Moments>();
        auto *const  means   = reinterpret_cast<float *>(moments + _planes);
        float *const factors = means + _planes;
        float *const shifts  = factors + _planes;

        _grid.run_by_rows(context,
                          [&](const BlockGrid::Block &planes)
                          {
                              compute_moments(views[input].as<float>() + planes.offsets[0], planes.columns,
                                              moments + planes.offsets[1]);
                          });
        for (Index begin = 0; begin < _planes; begin += _group_size)
        {
            Moments group;
            std::for_each_n(moments + begin, _group_size, [&](const Moments &plane) { group += plane; });
            const Standardization standardization(group, _group_size * _plane.count(), _attributes.epsilon);
            for (Index plane = begin; plane < begin + _group_size; ++plane)
            {
                const Index parameter_index =
                    plane % _channels / (_attributes.scales_groups ? _group_size : 1);
                const float gamma =
                    views[scale].handle != nullptr ? views[scale].as<float>()[parameter_index] : 1;
                const float beta =
                    views[bias].handle != nullptr ? views[bias].as<float>()[parameter_index] : 0;
                means[plane]   = standardization.mean;
                factors[plane] = standardization.factor * gamma;
                shifts[plane]  = standardization.shift * gamma + beta;
            }
        }
        _loop.run(context, std::array{views[input], View{means}, View{factors}, View{shifts}, views[output]},
                  [](const ElementwiseBlock &block)
                  { run_elementwise_kernel(ElementwiseOp::Normalize, 1, {}, block); });
    }

private:
    enum
    {
        input,
        scale,
        bias,
        output
    };

    void compute_moments(const float *src, Index planes, Moments *dst) const
    {
        const Index                              stride       = _grid.get_strides(0).column;
        const Index                              merged_count = stride == 1 ? planes : 1;
        std::array<Moments, max_reduced_columns> moments;
        for (Index plane = 0; plane < planes; plane += merged_count)
        {
            const auto add_row = [&](Index offset)
            {
                const float *const row = src + plane * stride + offset;
                if (merged_count == 1 && _plane.row.stride == 1)
                {
                    moments[plane] += compute_row_moments(row, _plane.row.count);
                }
                else
                {
                    accumulate_column_moments(row, _plane.row, merged_count, &moments[plane]);
                }
            };
            _plane.for_each_row(add_row);
        }
        for (Index plane = 0; plane < planes; ++plane)
        {
            dst[plane * _grid.get_strides(1).column] = moments[plane];
        }
    }

    ops::GroupNormalization _attributes;
    Index                   _channels   = 0;
    Index                   _planes     = 0;
    Index                   _group_size = 0;
    ReductionLayout         _plane;
    BlockGrid               _grid;
    ElementwiseLoop         _loop;
};
} // namespace

TIDEPOOL_REGISTER_CPU_OPERATOR(GroupNormalization, GroupNormalization);
} // namespace arm_compute::cpu
