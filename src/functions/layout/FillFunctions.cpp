#include "arm_compute/runtime/functions/Fill.h"
#include "arm_compute/runtime/functions/PadLayer.h"
#include "arm_compute/runtime/functions/Range.h"
#include "src/core/operators/FillOps.h"
#include "src/functions/composite/CompositeBuilder.h"
#include "src/functions/layout/ViewOp.h"

#include <cmath>

namespace arm_compute::functions
{
namespace
{
Call<CompositeOp> make_pad_call(Argument input, Argument output, const PaddingList &padding,
                                const PixelValue &value, PaddingMode mode)
{
    std::array<Index, 2 * MAX_DIMS> amounts{};
    for (std::size_t dimension = 0; dimension < std::min(padding.size(), MAX_DIMS); ++dimension)
    {
        amounts[get_axis(dimension)]            = padding[dimension].first;
        amounts[MAX_DIMS + get_axis(dimension)] = padding[dimension].second;
    }
    const ops::Pad attributes{mode == PaddingMode::REFLECT     ? ops::Pad::Mode::Reflect
                              : mode == PaddingMode::SYMMETRIC ? ops::Pad::Mode::Symmetric
                                                               : ops::Pad::Mode::Constant};
    const auto     build = [=](ArgumentInfos arguments)
    {
        CompositeBuilder builder(arguments);
        builder.add_node(attributes, {builder.read_bits(0), builder.add_constant(amounts),
                                      builder.add_element(value, arguments.front().operand.type), no_value});
        return builder.finish_copying();
    };
    return make_composite_call("PadLayer", {make_input("input", input), make_output("output", output)}, build,
                               check_dimension_count(padding.size(), "paddings"));
}

Call<CompositeOp> make_fill_call(Argument tensor, const PixelValue &value)
{
    const auto build = [value](ArgumentInfos arguments) -> Result<CompositeOp>
    {
        const TensorDesc &desc = arguments.front().operand;
        TIDEPOOL_RETURN_ERROR_IF(desc.rank() == 0 || !desc.is_present(),
                                 "the tensor needs its shape and type; init() its allocator first");
        CompositeBuilder builder(arguments);
        builder.add_node(BroadcastScalar(), {builder.add_element(value, desc.type)});
        return builder.finish_bits(desc.type);
    };
    return make_composite_call("Fill", {make_output("tensor", tensor)}, build);
}

template <typename Scalar>
void add_range_node(CompositeBuilder &builder, Scalar start, Scalar end, Scalar step)
{
    builder.add_node(ops::Arange(),
                     {builder.add_constant(std::array{start}), builder.add_constant(std::array{end}),
                      builder.add_constant(std::array{step})});
}

Call<CompositeOp> make_range_call(Argument output, float start, float end, float step)
{
    const auto build = [=, type = output.type()](ArgumentInfos arguments)
    {
        using enum DataType;
        const TensorDesc typed{type};
        CompositeBuilder builder(arguments);
        builder.require(ops::check_types({{"output", &typed}},
                                         {F32, F16, QASYMM8, QASYMM8_SIGNED, U8, S8, U16, S16, U32, S32}));
        // A float cannot hold every integer of 32 bits.
        const auto is_integer = [](float scalar)
        { return std::abs(scalar) <= 0x1p32f && scalar == std::trunc(scalar); };
        const bool uses_integers =
            (type == U32 || type == S32) && is_integer(start) && is_integer(end) && is_integer(step);
        if (uses_integers && std::max({std::abs(start), std::abs(end), std::abs(step)}) < 0x1p31f)
        {
            const auto to_int32 = [](float scalar) { return static_cast<std::int32_t>(scalar); };
            add_range_node(builder, to_int32(start), to_int32(end), to_int32(step));
        }
        else if (uses_integers)
        {
            add_range_node<Index>(builder, std::llround(start), std::llround(end), std::llround(step));
        }
        else
        {
            // ACL computes the count in float, in which 1 / 0.01 is exactly 100. Arange computes it exactly.
            const double count              = std::ceil((end - start) / step);
            const bool   has_fewer_elements = count < (double{end} - start) / step;
            const float  limit = has_fewer_elements ? static_cast<float>(start + (count - 0.5) * step) : end;
            add_range_node(builder, start, limit, step);
        }
        return builder.finish_as(type);
    };
    const bool advances = step > 0 ? start < end : step < 0 && start > end;
    return make_composite_call(
        "Range", {make_output("output", output, vector())}, build,
        advances ? Status() : make_error("steps of {} do not lead from {} to {}", step, start, end));
}
} // namespace

template <typename Backend>
void PadLayer<Backend>::configure(const Tensor *input, Tensor *output, const PaddingList &padding,
                                  const PixelValue &constant_value, PaddingMode mode)
{
    configure_call<Backend>(make_pad_call(input, output, padding, constant_value, mode));
}

template <typename Backend>
Status PadLayer<Backend>::validate(const ITensorInfo *input, const ITensorInfo *output,
                                   const PaddingList &padding, const PixelValue &constant_value,
                                   PaddingMode mode)
{
    return validate_call<Backend>(make_pad_call(input, output, padding, constant_value, mode));
}

TIDEPOOL_INSTANTIATE_FUNCTION(PadLayer);

template <typename Backend>
void Fill<Backend>::configure(Tensor *tensor, const PixelValue &constant_value)
{
    configure_call<Backend>(make_fill_call(tensor, constant_value));
}

template <typename Backend>
Status Fill<Backend>::validate(const ITensorInfo *tensor, const PixelValue &constant_value)
{
    return validate_call<Backend>(make_fill_call(tensor, constant_value));
}

TIDEPOOL_INSTANTIATE_FUNCTION(Fill);

template <typename Backend>
void Range<Backend>::configure(Tensor *output, float start, float end, float step)
{
    configure_call<Backend>(make_range_call(output, start, end, step));
}

template <typename Backend>
Status Range<Backend>::validate(const ITensorInfo *output, float start, float end, float step)
{
    return validate_call<Backend>(make_range_call(output, start, end, step));
}

TIDEPOOL_INSTANTIATE_FUNCTION(Range);
} // namespace arm_compute::functions
