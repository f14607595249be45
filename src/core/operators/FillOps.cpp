#include "src/core/operators/FillOps.h"

#include <cmath>

namespace arm_compute::ops
{
namespace
{
Result<Dims> resolve_padded_axes(const TensorDesc *axes, int rank)
{
    if (axes == nullptr)
    {
        return make_axis_list(rank);
    }
    TIDEPOOL_ASSIGN_OR_RETURN(const Dims axis_list, read_integer_list({"axes", axes}));
    return resolve_axes(axis_list, rank);
}

template <typename T>
Result<Dims> infer_range_shape(T start, T limit, T step)
{
    double count = 0;
    if constexpr (std::is_floating_point_v<T>)
    {
        count = std::max(std::ceil((double{limit} - start) / step), 0.0);
    }
    else if (step > 0 ? start < limit : step < 0 && start > limit)
    {
        // The distance between two integers may fit only an unsigned one.
        const auto distance = [](T lhs, T rhs)
        {
            return static_cast<std::uint64_t>(std::max(lhs, rhs)) -
                   static_cast<std::uint64_t>(std::min(lhs, rhs));
        };
        const std::uint64_t step_count = (distance(start, limit) - 1) / distance(0, step);
        count                          = static_cast<double>(step_count) + 1;
    }
    TIDEPOOL_RETURN_ERROR_IF(step == 0 || !(count <= max_extent),
                             "steps of {} do not lead from {} to {} within {} elements", step, start, limit,
                             max_extent);
    return Dims{static_cast<Index>(count)};
}
} // namespace

Result<Pad::Padding> Pad::resolve_padding(int rank, const TensorDesc &amounts, const TensorDesc *axes)
{
    TIDEPOOL_ASSIGN_OR_RETURN(const Dims padded, resolve_padded_axes(axes, rank));
    const int count = padded.size();
    TIDEPOOL_RETURN_ERROR_IF(amounts.rank() != 1 || amounts.shape[0] != 2 * count,
                             "the shape of the amounts is {} but must be {}, two for each axis",
                             amounts.shape, 2 * count);
    Padding pads{};
    for (int index = 0; index < 2 * count; ++index)
    {
        const Index amount = get_integer(amounts, index);
        TIDEPOOL_RETURN_ERROR_IF(amount < -max_extent || amount > max_extent,
                                 "an amount of {} is beyond the limit of {}", amount, max_extent);
        AxisPadding &pad                         = pads[padded[index % count]];
        (index < count ? pad.before : pad.after) = amount;
    }
    return pads;
}

Result<DataType> Pad::infer_types(const TensorDesc &input, const TensorDesc &amounts, const TensorDesc *value,
                                  const TensorDesc *axes) const
{
    TIDEPOOL_TRY(check_elements({{"input", &input}}));
    TIDEPOOL_TRY(check_indices({{"the amounts", &amounts}, {"axes", axes}}));
    TIDEPOOL_TRY(check_same_type({"input", &input}, {"the value", has_values(value) ? value : nullptr}));
    return input.type;
}

Result<Dims> Pad::infer_shapes(const TensorDesc &input, const TensorDesc &amounts, const TensorDesc *value,
                               const TensorDesc *axes) const
{
    TIDEPOOL_TRY(has_values(value) ? check_one_element({"the value", value}) : Status());
    TIDEPOOL_ASSIGN_OR_RETURN(const Padding pads, resolve_padding(input.rank(), amounts, axes));
    Dims shape = input.shape;
    for (int axis = 0; axis < input.rank(); ++axis)
    {
        if (shape[axis] == unknown_extent)
        {
            continue;
        }
        const AxisPadding pad = pads[axis];
        shape[axis] += pad.before + pad.after;
        const bool lacks_source =
            mode != Mode::Constant && shape[axis] > 0 && pad.count_kept(input.shape[axis]) == 0;
        TIDEPOOL_RETURN_ERROR_IF(shape[axis] < 0 || lacks_source,
                                 "amounts of {} and {} leave axis {}, of {} elements, with {}", pad.before,
                                 pad.after, axis, input.shape[axis],
                                 lacks_source ? "none to repeat" : "fewer than none");
    }
    return shape;
}

Result<DataType> Trilu::infer_types(const TensorDesc &input, const TensorDesc *diagonal) const
{
    TIDEPOOL_TRY(check_elements({{"input", &input}}));
    TIDEPOOL_TRY(check_indices({{"the diagonal", diagonal}}));
    return input.type;
}

Result<Dims> Trilu::infer_shapes(const TensorDesc &input, const TensorDesc *diagonal) const
{
    TIDEPOOL_TRY(check_rank({"input", &input}, 2));
    TIDEPOOL_TRY(diagonal != nullptr ? check_one_element({"the diagonal", diagonal}) : Status());
    return input.shape;
}

Result<DataType> Arange::infer_types(const TensorDesc &start, const TensorDesc &limit,
                                     const TensorDesc &step) const
{
    const NamedOperand first{"the start", &start};
    TIDEPOOL_TRY(check_types({first}, {DataType::F32, DataType::S32, DataType::S64}));
    TIDEPOOL_TRY(check_same_type(first, {"the limit", &limit}));
    TIDEPOOL_TRY(check_same_type(first, {"the step", &step}));
    return start.type;
}

Result<Dims> Arange::infer_shapes(const TensorDesc &start, const TensorDesc &limit,
                                  const TensorDesc &step) const
{
    TIDEPOOL_TRY(check_one_element({"the start", &start}));
    TIDEPOOL_TRY(check_one_element({"the limit", &limit}));
    TIDEPOOL_TRY(check_one_element({"the step", &step}));
    if (start.type == DataType::F32)
    {
        const auto value = [](const TensorDesc &parameter)
        { return *static_cast<const float *>(parameter.values); };
        return infer_range_shape(value(start), value(limit), value(step));
    }
    return infer_range_shape(get_integer(start, 0), get_integer(limit, 0), get_integer(step, 0));
}
} // namespace arm_compute::ops
