#include "arm_compute/runtime/functions/Reverse.h"
#include "src/functions/composite/CompositeBuilder.h"
#include "src/functions/layout/ViewOp.h"

namespace arm_compute::functions
{
namespace
{
/// A slice with steps of -1. `rank` is the input's, from which a negative axis counts back.
Result<CompositeOp> build_reverse(std::size_t rank, bool is_inverted, ArgumentInfos arguments)
{
    const ArgumentInfo &axes = arguments[1];
    CompositeBuilder    builder(arguments);
    builder.require(ops::check_types({{"axis", &axes.operand}}, {DataType::U32, DataType::S32}));
    builder.require(check_dimension_count(axes.values ? axes.values->size()
                                                      : std::max<Index>(axes.operand.element_count(), 0),
                                          "values in axis"));
    SliceBounds bounds;
    for (const Index requested_axis : axes.values.value_or(Dims()))
    {
        const Result<int> axis =
            resolve_function_axis(is_inverted ? -1 - requested_axis : requested_axis, rank);
        TIDEPOOL_RETURN_ERROR_IF(!axis || requested_axis < -static_cast<Index>(rank),
                                 "axis holds {}, which is no dimension of an input of rank {}",
                                 requested_axis, rank);
        bounds.starts[*axis] = -1;
        bounds.ends[*axis]   = SliceBounds::before_begin;
        bounds.steps[*axis]  = -1;
    }
    builder.add_node(ViewOp{bounds}, {builder.read_bits(0)});
    return builder.finish_copying();
}

Call<CompositeOp> make_reverse_call(Phase phase, Argument input, Argument output, Argument axis,
                                    bool is_inverted)
{
    return make_composite_call(
        "Reverse",
        {make_input("input", input), make_value_input("axis", axis, vector()), make_output("output", output)},
        std::bind_front(build_reverse, input.get_rank_or(phase, MAX_DIMS), is_inverted));
}
} // namespace

template <typename Backend>
void Reverse<Backend>::configure(const Tensor *input, Tensor *output, const Tensor *axis,
                                 bool use_inverted_axis)
{
    // `axis` may be destroyed once it is packed, so its info is looked up only here.
    configure_call<Backend>(bind_call(make_reverse_call, input, output, Argument(axis), use_inverted_axis));
}

template <typename Backend>
Status Reverse<Backend>::validate(const ITensorInfo *input, const ITensorInfo *output,
                                  const ITensorInfo *axis, bool use_inverted_axis)
{
    return validate_call<Backend>(bind_call(make_reverse_call, input, output, axis, use_inverted_axis));
}

TIDEPOOL_INSTANTIATE_FUNCTION(Reverse);
} // namespace arm_compute::functions
