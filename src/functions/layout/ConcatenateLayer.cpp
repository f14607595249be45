#include "arm_compute/runtime/functions/ConcatenateLayer.h"

#include "arm_compute/runtime/functions/StackLayer.h"
#include "src/core/operators/Layout.h"
#include "src/functions/Call.h"

namespace arm_compute::functions
{
namespace
{

template <typename Described>
Call<ops::Concatenate> make_call(const std::vector<Described *> &inputs, Argument output, std::size_t axis)
{
    Call<ops::Concatenate> result{"ConcatenateLayer", {get_axis(axis)}, {}};
    if (axis >= MAX_DIMS)
    {
        result.options = make_error("the axis is {} but must be below {}", axis, MAX_DIMS);
    }
    for (const Described *input : inputs)
    {
        result.parameters.push_back(make_input("input", input));
        result.parameters.back().list_index = static_cast<int>(result.parameters.size()) - 1;
    }
    result.parameters.push_back(make_output("output", output));
    return result;
}

/// A concatenation of inputs that each have one element along the new dimension.
template <typename Described>
Call<ops::Concatenate> make_stack_call(Phase phase, const std::vector<Described *> &inputs, int axis,
                                       Argument output)
{
    const std::size_t rank = inputs.empty() ? 0 : Argument(inputs.front()).get_rank_or(phase, MAX_DIMS - 1);
    const Result<int> axis_index  = resolve_function_axis(axis, std::min(rank + 1, MAX_DIMS));
    Call<ops::Concatenate> result = make_call(inputs, output, 0);
    result.name                   = "StackLayer";
    result.attributes.axis        = axis_index.value_or(0);
    result.options =
        axis_index ? check_dimension_count(rank + 1, "dimensions in the output") : get_status(axis_index);
    for (TensorParameter &parameter : std::span(result.parameters).first(inputs.size()))
    {
        parameter.mapping = omit_dimensions(get_dimension_bit(axis_index.value_or(0)));
    }
    return result;
}
} // namespace

template <typename Backend>
void ConcatenateLayer<Backend>::configure(const std::vector<const Tensor *> &inputs, Tensor *output,
                                          std::size_t axis)
{
    configure_call<Backend>(make_call(inputs, output, axis));
}

template <typename Backend>
Status ConcatenateLayer<Backend>::validate(const std::vector<const ITensorInfo *> &inputs,
                                           const ITensorInfo *output, std::size_t axis)
{
    return validate_call<Backend>(make_call(inputs, output, axis));
}

TIDEPOOL_INSTANTIATE_FUNCTION(ConcatenateLayer);

template <typename Backend>
void StackLayer<Backend>::configure(const std::vector<Tensor *> &inputs, int axis, Tensor *output)
{
    configure_call<Backend>(bind_call(make_stack_call<Tensor>, inputs, axis, output));
}

template <typename Backend>
Status StackLayer<Backend>::validate(const std::vector<ITensorInfo *> &inputs, int axis,
                                     const ITensorInfo *output)
{
    return validate_call<Backend>(bind_call(make_stack_call<ITensorInfo>, inputs, axis, output));
}

TIDEPOOL_INSTANTIATE_FUNCTION(StackLayer);
} // namespace arm_compute::functions
