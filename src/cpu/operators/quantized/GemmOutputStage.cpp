#include "src/cpu/operators/quantized/GemmOutputStage.h"

#include "src/cpu/kernels/common/Elements.h"

#include <cmath>
#include <limits>

namespace arm_compute::cpu
{
void GemmOutputStage::reshape(TensorDescs operands)
{
    for (std::size_t input = ops::biases_input; input < _inputs.size(); ++input)
    {
        _inputs[input] = {operands[input].type, operands[input].element_count() > 1 ? 1 : 0};
    }
    _output_type = operands.back().type;
    _output_size = operands.back().element_size();
}

std::int32_t GemmOutputStage::read_parameter(Views views, std::size_t input, Index channel) const
{
    return read_integer(_inputs[input].type, views[input].as<void>(), channel * _inputs[input].stride);
}

std::optional<std::int32_t> GemmOutputStage::get_common_weight_zero_point(Views views, Range channels) const
{
    // All are equal if the array equals itself shifted by one element.
    const Parameter &zero_points = _inputs[ops::weight_zero_points_input];
    const Index      size =
        zero_points.stride * (zero_points.type == DataType::S32 ? Index{sizeof(std::int32_t)} : 1);
    const auto *const base = views[ops::weight_zero_points_input].as<std::byte>() + channels.first * size;
    return std::equal(base + size, base + channels.size() * size, base)
               ? std::optional(read_parameter(views, ops::weight_zero_points_input, channels.first))
               : std::nullopt;
}

void GemmOutputStage::read_floats(Views views, std::size_t input, Range channels, float default_value,
                                  float *dst) const
{
    const Parameter &parameter = _inputs[input];
    if (parameter.type == DataType::F32 && parameter.stride != 0)
    {
        std::copy_n(views[input].as<float>() + channels.first, channels.size(), dst);
    }
    else
    {
        std::fill_n(dst, channels.size(),
                    parameter.type == DataType::F32 ? *views[input].as<float>() : default_value);
    }
}

OutputStageParams GemmOutputStage::prepare(Views views, Range channels, const Correction *correction,
                                           View scratch) const
{
    auto *const floats       = scratch.as<float>();
    const Index count        = channels.size();
    const Index padded_count = get_scratch_length(count) / 4;
    std::fill_n(scratch.as<std::byte>(), 4 * padded_count * sizeof(float), std::byte{});
    auto *const         offsets            = scratch.as<std::int32_t>();
    std::int32_t *const weight_zero_points = offsets + padded_count;
    OutputStageParams   params{offsets,
                               nullptr,
                               floats + 2 * padded_count,
                               floats + 3 * padded_count,
                               {_output_type, read_parameter(views, ops::output_zero_point_input), _bounds}};

    read_floats(views, ops::multipliers_input, channels, 1, floats + 2 * padded_count);
    if (_output_size == 1)
    {
        // Rounding does not accept NaN, which an accumulator of 0 times an infinite multiplier would give.
        std::transform(params.multipliers, params.multipliers + count, floats + 2 * padded_count,
                       [](float multiplier)
                       {
                           return std::isnan(multiplier)
                                      ? 0
                                      : std::clamp(multiplier, std::numeric_limits<float>::lowest(),
                                                   std::numeric_limits<float>::max());
                       });
    }
    read_floats(views, ops::biases_input, channels, 0, floats + 3 * padded_count);
    if (_inputs[ops::biases_input].type == DataType::S32)
    {
        std::copy_n(views[ops::biases_input].as<std::int32_t>() + channels.first, count, offsets);
    }
    if (correction == nullptr)
    {
        return params;
    }

    // sum((x - a) * (w - b)) = sum(x * w) - b * sum(x) + a * (k * b - sum(w))
    if (needs_row_sums(views, channels, correction->weight_shift))
    {
        for (Index index = 0; index < count; ++index)
        {
            weight_zero_points[index] =
                add(read_parameter(views, ops::weight_zero_points_input, channels.first + index),
                    correction->weight_shift);
        }
        params.weight_zero_points = weight_zero_points;
    }
    const auto input_zero_point =
        to_wrapping(add(read_parameter(views, ops::input_zero_point_input), correction->input_shift));
    const auto k = static_cast<std::uint32_t>(correction->k);
    for (Index index = 0; index < count; ++index)
    {
        offsets[index] =
            static_cast<std::int32_t>(offsets[index] + input_zero_point * (k * weight_zero_points[index] -
                                                                           correction->weight_sums[index]));
    }
    return params;
}

void GemmOutputStage::write(const OutputStageParams &params, Index rows, Index columns,
                            std::int32_t *accumulators, Index accumulator_stride,
                            const std::int32_t *row_sums, View dst, BlockStrides dst_strides) const
{
    // An output with non-contiguous rows is first written over the accumulators, which are at least as wide.
    const bool  is_direct = dst_strides.column == 1 || columns == 1;
    void *const base      = is_direct ? dst.as<void>() : accumulators;
    const Index stride =
        is_direct ? dst_strides.row : accumulator_stride * Index{sizeof(std::int32_t)} / _output_size;
    requantize_accumulators(params, rows, columns, accumulators, accumulator_stride, row_sums, base, stride);
    if (_output_type == DataType::F32)
    {
        apply_activation_to_rows(_activation, static_cast<float *>(base), rows, columns, stride);
    }
    if (!is_direct)
    {
        copy_block(_output_size, columns, rows, base, {1, stride}, dst.as<void>(),
                   {dst_strides.column, dst_strides.row});
    }
}
} // namespace arm_compute::cpu
