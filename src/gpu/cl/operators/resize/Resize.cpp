#include "src/core/operators/Resize.h"

#include "arm_compute/core/utils/DataTypeUtils.h"
#include "src/gpu/cl/GpuOperator.h"
#include "src/gpu/cl/kernels/resize/ResizeArguments.h"
#include "src/gpu/cl/operators/elementwise/Arguments.h"
#include "src/gpu/cl/operators/quantized/Arguments.h"
#include "src/gpu/cl/operators/reduction/ReductionGrid.h"

namespace arm_compute::gpu
{
namespace
{
static_assert(static_cast<int>(ops::Interpolate::Filter::Cubic) == filter_cubic &&
              ops::QuantizedResize::unit == bilinear_unit);

/// The maximum number of rows per work-item, as long as enough work-items remain to saturate the device
/// twice.
constexpr Index max_block_height = 8;

SplitInt64 split_int64(Index value)
{
    return {static_cast<int>(value >> 32), static_cast<unsigned int>(value)};
}

/// Resamples up to two axes of a tensor of any rank.
class ResizeOperator : public GpuOperator
{
public:
    void enqueue(Views views, View /*workspace*/) const final
    {
        _kernel.launch(_kernel.make_grid(_loop.run_count), _loop, _block, _arguments, views.front(),
                       views.back(), _requant);
    }

protected:
    ResizeOperator(const Context &context, const ResizeArguments &attributes, DataType float_type,
                   Epilogue *epilogue)
        : GpuOperator(context, epilogue),
          _kernel(context, "resize.cl", "resize", get_storage_option(float_type), epilogue),
          _arguments(attributes)
    {
    }

    ResizeOperator(const Context &context, const ResizeArguments &attributes,
                   const ops::RequantParams &requant_params)
        : GpuOperator(context), _kernel(context, "quantized_resize.cl", "resize_int8"),
          _arguments(attributes), _requant(make_requant_params(requant_params))
    {
    }

    /// `make_axis(axis)` returns the filter and the coordinate transform of each of `axes`.
    template <typename MakeAxis>
    void plan_axes(const TensorDesc &input, const TensorDesc &output, const Dims &axes,
                   const MakeAxis &make_axis)
    {
        constexpr ResizeAxis      unused{1, 0, filter_nearest, coordinates_rational, {0, 0, {1, 1}}, {}, {}};
        std::array<ResizeAxis, 2> resampled{unused, unused};
        LoopOperands              operands{output, TensorDesc{input.type, output.shape, input.strides}};
        for (int axis_index = 0; axis_index < axes.size(); ++axis_index)
        {
            const Index axis                     = axes[axis_index];
            resampled[axis_index]                = make_axis(axis);
            resampled[axis_index].inputs         = to_int(input.shape[axis]);
            resampled[axis_index].input_stride   = get_stride(input, axis);
            operands[resize_input].strides[axis] = 0;
            operands[resize_y + axis_index]      = make_coordinate_operand(axis, output.shape);
        }
        const bool interpolates     = is_data_type_float(input.type) || _requant;
        _arguments.y                = resampled[0];
        _arguments.x                = resampled[1];
        _arguments.raw_element_size = interpolates ? 0 : to_int(input.element_size());
        if (_requant)
        {
            _requant->input_type = get_kernel_type(input.type);
        }

        const Index columns     = choose_column_axis(output, axes);
        operands[resize_row]    = make_row_indices(output.shape, columns);
        operands[resize_column] = make_coordinate_operand(columns, output.shape);
        plan_epilogue([&](const TensorDesc &operand)
                      { return permuted(operand, move_axis_to_end(columns, operand.rank())); });

        for (TensorDesc &operand : operands)
        {
            operand = broadcast(operand, output.shape);
        }
        const Index lanes  = interpolates && !axes.contains(columns) ? vec4_run_length : 1;
        const Index height = std::clamp<Index>(
            output.element_count() / lanes / (2 * count_saturating_items(_kernel)), 1, max_block_height);
        _block.lanes = split_into_blocks(operands, columns, lanes);
        _block.rows = axes.empty() ? ResizeBlockAxis{1, 1, {}} : split_into_blocks(operands, axes[0], height);
        _loop       = make_elementwise_loop(operands.front(), TensorDescs(operands).subspan(1), 1);
    }

private:
    using LoopOperands = std::array<TensorDesc, max_loop_operands>;

    /// Keeps the first of every `block_size` elements along `axis`.
    static ResizeBlockAxis split_into_blocks(LoopOperands &operands, Index axis, Index block_size)
    {
        ResizeBlockAxis side{to_int(block_size), to_int(operands.front().shape[axis]), {}};
        for (std::size_t index = 0; index < operands.size(); ++index)
        {
            TensorDesc &operand = operands[index];
            side.strides[index] = get_stride(operand, axis);
            operand.shape[axis] = divide_up(operand.shape[axis], block_size);
            operand.strides[axis] *= block_size;
        }
        return side;
    }

    /// The identity permutation with `axis` moved to the end.
    static Dims move_axis_to_end(Index axis, int rank)
    {
        Dims order = ops::make_axis_list(rank);
        std::rotate(order.begin() + axis, order.begin() + axis + 1, order.end());
        return order;
    }

    /// An input with no memory, whose offset is the linear index over all axes except `column_axis`.
    static TensorDesc make_row_indices(const Dims &shape, Index column_axis)
    {
        Dims rows         = shape;
        rows[column_axis] = 1;
        return broadcast(make_dense(DataType::S32, rows), shape);
    }

    /// The fastest axis with an extent above 1 that is not resized, or axis 0 if there is none.
    static Index choose_column_axis(const TensorDesc &output, const Dims &resampled)
    {
        Index fastest = 0;
        for (const Index axis : get_memory_order(output))
        {
            fastest = output.shape[axis] > 1 && !resampled.contains(axis) ? axis : fastest;
        }
        return fastest;
    }

    Kernel          _kernel;
    ResizeArguments _arguments;
    /// For interpolated integers.
    std::optional<RequantParams> _requant;
    ElementwiseLoop              _loop{};
    ResizeBlock                  _block{};
};

class Resize final : public ResizeOperator
{
public:
    Resize(const Context &context, const ops::Resize &attributes, DataType float_type, Epilogue *epilogue)
        : ResizeOperator(context, make_arguments(attributes), float_type, epilogue), _attributes(attributes)
    {
    }

    Resize(const Context &context, const ops::QuantizedResize &attributes)
        : ResizeOperator(context, make_arguments(attributes.float_op), attributes.requant_params),
          _attributes(attributes.float_op)
    {
    }

private:
    static ResizeArguments make_arguments(const ops::Resize &attributes)
    {
        return {{}, {}, 0, attributes.border ? 1 : 0, attributes.border.value_or(0), 0};
    }

    std::size_t plan(TensorDescs operands) override
    {
        const TensorDesc &input  = operands.front();
        const TensorDesc &output = operands.back();
        plan_axes(input, output, {height_axis, width_axis},
                  [&](Index axis) { return make_axis(input.shape[axis], output.shape[axis]); });
        return 0;
    }

    ResizeAxis make_axis(Index input_extent, Index output_extent) const
    {
        const ops::Resize::CoordinateMap transform =
            _attributes.get_coordinate_map(input_extent, output_extent);
        ResizeAxis axis{};
        axis.filter          = _attributes.averages(input_extent, output_extent)            ? filter_area
                               : _attributes.interpolation == InterpolationPolicy::BILINEAR ? filter_linear
                                                                                            : filter_nearest;
        axis.coordinate_mode = coordinates_rational;
        axis.exact           = {to_int(transform.step), to_int(transform.start),
                                make_fast_divisor(transform.denominator)};
        return axis;
    }

    ops::Resize _attributes;
};

class Interpolate final : public ResizeOperator
{
public:
    Interpolate(const Context &context, const ops::Interpolate &attributes, DataType float_type,
                Epilogue *epilogue)
        : ResizeOperator(context, {{}, {}, attributes.cubic_coefficient, 0, attributes.extrapolation, 0},
                         float_type, epilogue),
          _attributes(attributes)
    {
    }

private:
    enum
    {
        region_input = 1,
        scales_input,
        sizes_input
    };

    std::size_t plan(TensorDescs operands) override
    {
        const auto find_optional_input = [&](std::size_t input)
        { return operands[input].is_present() ? &operands[input] : nullptr; };
        const TensorDesc &input = operands.front();
        const auto        axes =
            *_attributes.resolve(input, find_optional_input(region_input), find_optional_input(scales_input),
                                 find_optional_input(sizes_input));
        Dims resized_axes;
        for (int axis = 0; axis < input.rank(); ++axis)
        {
            if (axes[axis].changes())
            {
                resized_axes.push_back(axis);
            }
        }
        plan_axes(input, operands.back(), resized_axes, [&](Index axis) { return make_axis(axes[axis]); });
        return 0;
    }

    ResizeAxis make_axis(const ops::Interpolate::Axis &resolved) const
    {
        // The taps and the source coordinates may lie past the end of the input.
        to_int(2 * resolved.from + _attributes.get_max_tap_count(resolved));

        const ops::Interpolate::CoordinateMap transform = _attributes.get_coordinate_map(resolved);
        ResizeAxis                            axis{};
        axis.filter = static_cast<int>(_attributes.filter);
        if (const std::optional<ops::Interpolate::NearestIndexMap> &map = resolved.nearest_map)
        {
            axis.coordinate_mode = coordinates_nearest;
            axis.nearest = {split_int64(map->step), split_int64(map->start), split_int64(map->denominator),
                            to_int(map->sampled_outputs.first), to_int(map->sampled_outputs.last)};
            return axis;
        }
        axis.coordinate_mode = coordinates_float;
        axis.floating        = {transform.bias,
                                transform.span,
                                transform.factor,
                                transform.divisor,
                                transform.offset,
                                transform.lag,
                                transform.is_rounded_once ? 1 : 0,
                                static_cast<float>(_attributes.get_rounding_threshold()),
                                static_cast<float>(_attributes.unit(resolved)),
                                static_cast<float>(_attributes.radius(resolved)),
                                _attributes.mapping == ops::Interpolate::Mapping::CropAndResize ? 1 : 0,
                                _attributes.excludes_outside ? 1 : 0};
        return axis;
    }

    ops::Interpolate _attributes;
};
} // namespace

TIDEPOOL_REGISTER_FUSABLE_GPU_OPERATOR(Interpolate, Interpolate);
TIDEPOOL_REGISTER_FUSABLE_GPU_OPERATOR(Resize, Resize);
TIDEPOOL_REGISTER_GPU_OPERATOR(QuantizedResize, Resize);
} // namespace arm_compute::gpu
