#include "src/core/operators/QuantizedOps.h"

#include "src/core/operators/Checks.h"

namespace arm_compute::ops
{
namespace
{
Status check_int8(std::initializer_list<NamedOperand> operands)
{
    return check_types(operands, {DataType::U8, DataType::S8});
}

Status check_window(Index height, Index width)
{
    return height * width <= RequantParams::max_divisor
               ? Status()
               : make_error("a window of {}x{} is over the limit of {} pixels for integers", width, height,
                            RequantParams::max_divisor);
}
} // namespace

Result<DataType> LookupTable::infer_types(const TensorDesc &input) const
{
    TIDEPOOL_TRY(check_int8({{"input", &input}}));
    return type;
}

Result<DataType> QuantizedBinary::infer_types(const TensorDesc &input1, const TensorDesc &input2) const
{
    const std::initializer_list<NamedOperand> inputs{{"input1", &input1}, {"input2", &input2}};
    TIDEPOOL_TRY(rounding.type == DataType::S16 ? check_types(inputs, {DataType::S16}) : check_int8(inputs));
    return rounding.type;
}

Result<Dims> QuantizedBinary::infer_shapes(const TensorDesc &input1, const TensorDesc &input2) const
{
    return Arithmetic().infer_shapes(input1, input2);
}

Result<DataType> QuantizedPooling::infer_types(const TensorDesc &input) const
{
    TIDEPOOL_TRY(check_int8({{"input", &input}}));
    TIDEPOOL_RETURN_ERROR_IF(float_op.type == PoolingType::L2 || float_op.indices != Pooling::Indices::None,
                             "{} a float input",
                             float_op.type == PoolingType::L2 ? "L2 pooling needs" : "indices need");
    return requant_params.rounding.type;
}

Result<Dims> QuantizedPooling::infer_shapes(const TensorDesc &input) const
{
    TIDEPOOL_ASSIGN_OR_RETURN(const auto shapes, float_op.infer_shapes(input));
    const Pooling::Kernel kernel = float_op.get_kernel_size(input);
    TIDEPOOL_TRY(float_op.type == PoolingType::AVG ? check_window(kernel.height, kernel.width) : Status());
    return shapes.front();
}

QuantizedResize::Taps QuantizedResize::compute_taps(Index position, Index input_size, Index output_size) const
{
    const Resize::Taps taps = float_op.compute_taps(position, input_size, output_size);
    if (float_op.interpolation != InterpolationPolicy::BILINEAR)
    {
        return {taps.first, taps.count, 1, 1};
    }
    const auto [step, start, denominator] = float_op.get_coordinate_map(input_size, output_size);
    const Index second_weight =
        ((position * step + start) % denominator * unit + denominator / 2) / denominator;
    return {taps.first, taps.count, static_cast<std::int32_t>(unit - second_weight),
            static_cast<std::int32_t>(second_weight)};
}

Result<DataType> QuantizedResize::infer_types(const TensorDesc &input) const
{
    TIDEPOOL_TRY(check_int8({{"input", &input}}));
    return requant_params.rounding.type;
}

Result<Dims> QuantizedResize::infer_shapes(const TensorDesc &input, const TensorDesc *output) const
{
    TIDEPOOL_ASSIGN_OR_RETURN(const Dims shape, float_op.infer_shapes(input, output));
    const auto count_taps = [&](ImageAxis axis)
    { return float_op.get_max_tap_count(input.shape[axis], shape[axis]); };
    if (input.shape.is_known() && shape.is_known())
    {
        TIDEPOOL_TRY(check_window(count_taps(height_axis), count_taps(width_axis)));
    }
    return shape;
}

Result<DataType> QuantizedSoftmax::infer_types(const TensorDesc &input) const
{
    TIDEPOOL_TRY(check_int8({{"input", &input}}));
    return rounding.type;
}

Result<Dims> QuantizedSoftmax::infer_shapes(const TensorDesc &input) const
{
    TIDEPOOL_TRY(resolve_axis(axis, input.rank()));
    return input.shape;
}
} // namespace arm_compute::ops
