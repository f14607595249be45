#include "src/core/operators/Normalization.h"

#include "src/core/operators/Parameters.h"
#include "src/gpu/cl/GpuOperator.h"
#include "src/gpu/cl/operators/reduction/ReductionGrid.h"

namespace arm_compute::gpu
{
namespace
{
Dims get_trailing_axes(int axis, int rank)
{
    return ops::make_axis_list(rank).slice(*ops::resolve_axis(axis, rank), rank);
}

/// The cached and the general kernel of an operator in normalize.cl; see row_cache.cl.
class RowCacheKernels
{
public:
    RowCacheKernels(const Context &context, const char *name, const char *cached_name, DataType float_type)
        : _general(context, "normalize.cl", name, get_storage_option(float_type)),
          _cached(context, "normalize.cl", cached_name, get_storage_option(float_type))
    {
    }

    /// A grid that either can run.
    ReductionGrid make_reduction_grid(const ReductionOperand &input, bool keeps_order = false) const
    {
        return {_cached.get_max_group_size() < _general.get_max_group_size() ? _cached : _general, input,
                ReductionGrid::AccessPattern::Chunks, keeps_order};
    }

    const Kernel &get_general_kernel() const { return _general; }

    const Kernel &select_kernel(const ReductionRows &rows, std::span<const ReductionAxes> operands) const
    {
        const bool is_cached = rows.length <= (4 * cached_vec4s << rows.group_size_bits) &&
                               std::ranges::all_of(operands, [](const ReductionAxes &axes)
                                                   { return axes.inner_axes.rank <= 1; });
        return is_cached ? _cached : _general;
    }

private:
    Kernel _general;
    Kernel _cached;
};

class Softmax final : public GpuOperator
{
public:
    Softmax(const Context &context, const ops::Softmax &attributes, DataType float_type)
        : GpuOperator(context), _attributes(attributes),
          _kernels(context, "softmax", "softmax_cached", float_type)
    {
    }

    void enqueue(Views views, View /*workspace*/) const override
    {
        _kernels.select_kernel(_grid.get_rows(), _axes)
            .launch(_grid.get_grid(), _grid.get_rows(), _axes[0], _axes[1], _attributes.beta,
                    int{_attributes.is_logarithm}, views[0], views[1]);
    }

private:
    std::size_t plan(TensorDescs operands) override
    {
        Dims axes = get_trailing_axes(_attributes.axis, operands[0].rank());
        axes.truncate(_attributes.spans_later_axes ? axes.size() : 1);
        const ReductionOperand input(operands[0], axes);
        _grid = _kernels.make_reduction_grid(input);
        _axes = {_grid.get_axes(input), _grid.get_axes({operands[1], axes})};
        return 0;
    }

    ops::Softmax                 _attributes;
    RowCacheKernels              _kernels;
    ReductionGrid                _grid;
    std::array<ReductionAxes, 2> _axes{};
};

/// The input, the scale, the bias and the output.
using NormalizationOperands = std::array<ReductionOperand, 4>;

NormalizationOperands make_reduction_operands(const ops::LayerNormalization &attributes, TensorDescs operands)
{
    const Dims axes         = get_trailing_axes(attributes.axis, operands[0].rank());
    const auto make_operand = [&](std::size_t index)
    { return ReductionOperand(broadcast(operands[index], operands[0].shape), axes); };
    return {make_operand(0), make_operand(1), make_operand(2), make_operand(3)};
}

NormalizationOperands make_reduction_operands(const ops::GroupNormalization &attributes, TensorDescs operands)
{
    const Dims &shape        = operands[0].shape;
    const Index groups       = attributes.groups.value_or(shape[channel_axis]);
    const Index channels     = shape[channel_axis] / groups;
    const auto  make_operand = [&](const Dims &strides, Index group_stride)
    {
        TensorDesc inner_axes{DataType::F32, shape.slice(channel_axis, shape.size()),
                              strides.slice(channel_axis, shape.size())};
        inner_axes.shape[0] = channels;
        return ReductionOperand(
            {DataType::F32, {shape[batch_axis], groups}, {strides[batch_axis], group_stride}}, inner_axes);
    };
    const auto image = [&](const TensorDesc &operand)
    { return make_operand(operand.strides, channels * operand.strides[channel_axis]); };

    Dims along_channels          = Dims::filled(shape.size(), 0);
    along_channels[channel_axis] = attributes.scales_groups ? 0 : 1;
    const ReductionOperand channel_vector =
        make_operand(along_channels, attributes.scales_groups ? 1 : channels);
    return {image(operands[0]), channel_vector, channel_vector, image(operands[3])};
}

template <typename Attributes>
class LayerNorm final : public GpuOperator
{
public:
    LayerNorm(const Context &context, const Attributes &attributes, DataType float_type)
        : GpuOperator(context), _attributes(attributes),
          _kernels(context, "layer_norm", "layer_norm_cached", float_type)
    {
    }

    void enqueue(Views views, View workspace) const override
    {
        const auto get_optional_view = [&](std::size_t index)
        { return index < views.size() ? views[index] : View(); };
        const bool is_split = _grid.get_split_count() > 1;
        for (int pass = is_split ? pass_first : pass_single; pass <= (is_split ? pass_final : pass_single);
             ++pass)
        {
            _kernels.select_kernel(_grid.get_rows(), _axes)
                .launch(_grid.get_split_grid(), _grid.get_rows(), _axes[0], _axes[1], _axes[2], _axes[3],
                        _attributes.epsilon, views[0], views[1], views[2], views[3], get_optional_view(4),
                        get_optional_view(5), pass, workspace);
        }
    }

private:
    std::size_t plan(TensorDescs operands) override
    {
        const NormalizationOperands tensors = make_reduction_operands(_attributes, operands);
        const bool                  has_statistics =
            std::ranges::any_of(operands.subspan(tensors.size()), &TensorDesc::is_present);
        _grid = _kernels.make_reduction_grid(tensors[0], has_statistics);
        std::ranges::transform(tensors, _axes.begin(),
                               [&](const ReductionOperand &operand) { return _grid.get_axes(operand); });
        _grid.split_long_rows(_kernels.get_general_kernel());
        return _grid.get_split_count() > 1
                   ? _grid.get_rows().count * (2 * _grid.get_split_count() + 1) * sizeof(float)
                   : 0;
    }

    Attributes                   _attributes;
    RowCacheKernels              _kernels;
    ReductionGrid                _grid;
    std::array<ReductionAxes, 4> _axes{};
};
} // namespace

TIDEPOOL_REGISTER_TYPED_GPU_OPERATOR(GroupNormalization, LayerNorm<ops::GroupNormalization>);
TIDEPOOL_REGISTER_TYPED_GPU_OPERATOR(LayerNormalization, LayerNorm<ops::LayerNormalization>);
TIDEPOOL_REGISTER_TYPED_GPU_OPERATOR(Softmax, Softmax);
} // namespace arm_compute::gpu
