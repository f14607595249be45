#include "arm_compute/runtime/functions/Select.h"
#include "src/functions/Call.h"
#include "src/functions/composite/CompositeBuilder.h"

namespace arm_compute::functions
{
namespace
{
Result<CompositeOp> build_select(ArgumentInfos arguments)
{
    CompositeBuilder builder(arguments);
    builder.require(ops::check_types({{"condition", &arguments[2].operand}}, {DataType::U8}));
    builder.add_node(ops::Select(),
                     {builder.read_as(2, DataType::BOOL), builder.read_bits(0), builder.read_bits(1)});
    return builder.finish_copying(2);
}

Call<CompositeOp> make_select_call(Phase /*phase*/, Argument condition, Argument x, Argument y,
                                   Argument output)
{
    // A vector runs along the last dimension, so static tensors must keep their rank until the next
    // configure().
    const bool        is_vector = condition.rank() == 1;
    const std::size_t skipped   = is_vector && x.rank() > 1 ? x.rank() - 1 : 0;
    const AxisMapping mapping   = first_dimensions(static_cast<int>(is_vector ? skipped + 1 : MAX_DIMS));
    AxisMapping       condition_mapping = omit_dimensions((1U << skipped) - 1);
    condition_mapping.dimensions =
        condition_mapping.dimensions.slice(static_cast<int>(MAX_DIMS) - mapping.dimensions.size(), MAX_DIMS);
    return make_composite_call("Select",
                               {make_input("x", x, mapping), make_input("y", y, mapping),
                                make_input("condition", condition, condition_mapping),
                                make_output("output", output, mapping)},
                               build_select);
}
} // namespace

template <typename Backend>
void Select<Backend>::configure(const Tensor *condition, const Tensor *x, const Tensor *y, Tensor *output)
{
    configure_call<Backend>(bind_call(make_select_call, condition, x, y, output));
}

template <typename Backend>
Status Select<Backend>::validate(const ITensorInfo *condition, const ITensorInfo *x, const ITensorInfo *y,
                                 const ITensorInfo *output)
{
    return validate_call<Backend>(bind_call(make_select_call, condition, x, y, output));
}

TIDEPOOL_INSTANTIATE_FUNCTION(Select);
} // namespace arm_compute::functions
