#include "arm_compute/runtime/functions/Gather.h"
#include "src/core/operators/Indexing.h"
#include "src/functions/Call.h"
#include "src/functions/composite/CompositeBuilder.h"

namespace arm_compute::functions
{
namespace
{
Call<CompositeOp> make_gather_call(Phase phase, Argument input, Argument indices, Argument output, int axis)
{
    // The smallest rank that has the axis leaves the most dimensions for the indices.
    const std::size_t rank = input.get_rank_or(phase, std::clamp<Index>(-Index{axis}, 1, MAX_DIMS));
    // The axis may be among the trailing dimensions of one element, which the rank does not count.
    const Result<int> axis_index    = resolve_function_axis(axis, rank);
    const int         negative_axis = axis_index.value_or(0) - static_cast<int>(MAX_DIMS);
    const auto        build         = [negative_axis](ArgumentInfos arguments)
    {
        CompositeBuilder builder(arguments);
        builder.require(
            ops::check_types({{"indices", &arguments[1].operand}}, {DataType::U32, DataType::S32}));
        // S64 keeps the value of a U32 above 2^31 for the error message.
        const ValueId index_values = builder.read_values(
            1, arguments[1].operand.type == DataType::U32 ? DataType::S64 : DataType::S32);
        builder.add_node(ops::Gather{.axis = negative_axis, .allows_negative_indices = false},
                         {builder.read_bits(0), index_values});
        return builder.finish_copying();
    };
    const int indices_rank = std::max(static_cast<int>(indices.get_rank_or(phase, 1)), 1);
    const int input_rank =
        std::max({static_cast<int>(rank), -negative_axis, static_cast<int>(MAX_DIMS) + 1 - indices_rank});
    const int output_rank = std::min<int>(input_rank + indices_rank - 1, MAX_DIMS);
    return make_composite_call(
        "Gather",
        {make_input("input", input, first_dimensions(input_rank)),
         make_input("indices", indices, first_dimensions(indices_rank)),
         make_output("output", output, first_dimensions(output_rank))},
        build,
        axis_index ? check_dimension_count(input_rank + indices_rank - 1, "dimensions in the output")
                   : get_status(axis_index));
}
} // namespace

template <typename Backend>
void Gather<Backend>::configure(const Tensor *input, const Tensor *indices, Tensor *output, int axis)
{
    configure_call<Backend>(bind_call(make_gather_call, input, indices, output, axis));
}

template <typename Backend>
Status Gather<Backend>::validate(const ITensorInfo *input, const ITensorInfo *indices,
                                 const ITensorInfo *output, int axis)
{
    return validate_call<Backend>(bind_call(make_gather_call, input, indices, output, axis));
}

TIDEPOOL_INSTANTIATE_FUNCTION(Gather);
} // namespace arm_compute::functions
