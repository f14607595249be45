#include "arm_compute/runtime/functions/Reduction.h"
#include "arm_compute/runtime/functions/ArgMinMaxLayer.h"
#include "arm_compute/runtime/functions/ReduceMean.h"
#include "src/core/operators/Reduction.h"
#include "src/functions/Call.h"
#include "src/functions/composite/CompositeBuilder.h"

#include <limits>

namespace arm_compute::functions
{
namespace
{
bool is_arg_min_max(ReductionOperation operation)
{
    return operation == ReductionOperation::ARG_IDX_MAX || operation == ReductionOperation::ARG_IDX_MIN;
}

ops::Reduce::Operation get_reduce_operation(ReductionOperation operation)
{
    switch (operation)
    {
        case ReductionOperation::MEAN_SUM:
            return ops::Reduce::Operation::Mean;
        case ReductionOperation::PROD:
            return ops::Reduce::Operation::Product;
        case ReductionOperation::MIN:
            return ops::Reduce::Operation::Minimum;
        case ReductionOperation::MAX:
            return ops::Reduce::Operation::Maximum;
        default:
            return ops::Reduce::Operation::Sum;
    }
}

/// The arguments rescaled so that the input's scale is 1, or none if they are not quantized. Floats add
/// integers exactly up to 2^24, so every back end then meets the same ties.
std::vector<ArgumentInfo> rescale_to_unit_step(ArgumentInfos arguments, bool is_squared)
{
    const Result<ops::QuantParams> input_params = arguments.front().get_quant_params();
    if (!input_params)
    {
        return {};
    }
    inherit_quantization(arguments, 1);
    const Result<ops::QuantParams> output_params = arguments.back().get_quant_params();
    if (!output_params)
    {
        return {};
    }
    std::vector<ArgumentInfo> rescaled(arguments.begin(), arguments.end());
    rescaled.front().quantization = {1, input_params->zero_point};
    rescaled.back().quantization  = {
        std::clamp(output_params->scale / input_params->scale / (is_squared ? input_params->scale : 1),
                   std::numeric_limits<float>::min(), std::numeric_limits<float>::max()),
        output_params->zero_point};
    return rescaled;
}

Result<CompositeOp> build_reduction(ReductionOperation operation, const Dims &axes, ArgumentInfos arguments)
{
    using enum DataType;
    const bool uses_unit_step = !is_arg_min_max(operation) && operation != ReductionOperation::PROD;
    std::vector<ArgumentInfo> rescaled =
        uses_unit_step ? rescale_to_unit_step(arguments, operation == ReductionOperation::SUM_SQUARE)
                       : std::vector<ArgumentInfo>();
    CompositeBuilder builder(rescaled.empty() ? arguments : rescaled);
    builder.require_types({F32, F16, QASYMM8, QASYMM8_SIGNED, S32});
    if (is_arg_min_max(operation))
    {
        // An output that was inferred for another operation may still be quantized.
        const DataType   output_type = arguments.back().operand.type;
        const bool       is_stale    = arguments.back().was_inferred && is_data_type_quantized(output_type);
        const TensorDesc indices{output_type == UNKNOWN || is_stale ? S32 : output_type};
        builder.require(ops::check_types({{"output", &indices}}, {U32, S32, S64}));
        // Quantized values are ordered as their integers are.
        const DataType type = arguments.front().operand.type;
        const ValueId  keys = is_data_type_quantized(type) ? builder.read_storage(0) : builder.read_values(0);
        builder.add_node(
            ops::ArgMinMax{operation == ReductionOperation::ARG_IDX_MAX, static_cast<int>(axes[0])}, {keys});
        return builder.finish_as(indices.type);
    }
    ValueId values = builder.read_values(0);
    if (operation == ReductionOperation::SUM_SQUARE)
    {
        values = builder.add_node(ops::Arithmetic{ops::Arithmetic::Operation::Multiply}, {values, values});
    }
    builder.add_node(ops::Reduce{get_reduce_operation(operation)}, {values, builder.add_constant(axes)});
    return builder.finish();
}

/// A negative one of `dimensions` counts back from `rank`.
Call<CompositeOp> make_reduction_call(const char *name, Argument input, Argument output, std::size_t rank,
                                      const std::vector<std::int64_t> &dimensions,
                                      ReductionOperation operation, bool keep_dims)
{
    Status       options = dimensions.empty() ? make_error("there are no axes") : Status();
    Dims         axes;
    unsigned int reduced = 0;
    for (const std::int64_t dimension : dimensions)
    {
        const Result<int> axis = resolve_function_axis(dimension, rank);
        if (!axis || axes.contains(*axis))
        {
            options = axis ? make_error("the axis {} is named twice", dimension) : get_status(axis);
            break;
        }
        axes.push_back(*axis);
        reduced |= get_dimension_bit(*axis);
    }
    return make_composite_call(
        name,
        {make_input("input", input), make_output("output", output, omit_dimensions(keep_dims ? 0 : reduced))},
        std::bind_front(build_reduction, operation, axes), options);
}

Call<CompositeOp> make_mean_call(Phase phase, Argument input, const Coordinates &axes, bool keep_dims,
                                 Argument output)
{
    return make_reduction_call("ReduceMean", input, output, input.get_rank_or(phase, MAX_DIMS),
                               {axes.begin(), axes.begin() + axes.num_dimensions()},
                               ReductionOperation::MEAN_SUM, keep_dims);
}

Call<CompositeOp> make_arg_min_max_call(Phase phase, Argument input, int axis, Argument output,
                                        ReductionOperation operation)
{
    Call<CompositeOp> result = make_reduction_call(
        "ArgMinMaxLayer", input, output, input.get_rank_or(phase, MAX_DIMS), {axis}, operation, false);
    if (!is_arg_min_max(operation))
    {
        result.options = make_error("the operation must be ARG_IDX_MAX or ARG_IDX_MIN");
    }
    return result;
}
} // namespace

template <typename Backend>
void ReduceMean<Backend>::configure(const Tensor *input, const Coordinates &reduction_axis, bool keep_dims,
                                    Tensor *output)
{
    configure_call<Backend>(bind_call(make_mean_call, input, reduction_axis, keep_dims, output));
}

template <typename Backend>
Status ReduceMean<Backend>::validate(const ITensorInfo *input, const Coordinates &reduction_axis,
                                     bool keep_dims, const ITensorInfo *output)
{
    return validate_call<Backend>(bind_call(make_mean_call, input, reduction_axis, keep_dims, output));
}

TIDEPOOL_INSTANTIATE_FUNCTION(ReduceMean);

template <typename Backend>
void Reduction<Backend>::configure(const Tensor *input, Tensor *output, unsigned int axis,
                                   ReductionOperation operation, bool keep_dims)
{
    configure_call<Backend>(
        make_reduction_call("ReductionOperation", input, output, 0, {axis}, operation, keep_dims));
}

template <typename Backend>
Status Reduction<Backend>::validate(const ITensorInfo *input, const ITensorInfo *output, unsigned int axis,
                                    ReductionOperation operation, bool keep_dims)
{
    return validate_call<Backend>(
        make_reduction_call("ReductionOperation", input, output, 0, {axis}, operation, keep_dims));
}

TIDEPOOL_INSTANTIATE_FUNCTION(Reduction);

template <typename Backend>
void ArgMinMaxLayer<Backend>::configure(const Tensor *input, int axis, Tensor *output,
                                        ReductionOperation operation)
{
    configure_call<Backend>(bind_call(make_arg_min_max_call, input, axis, output, operation));
}

template <typename Backend>
Status ArgMinMaxLayer<Backend>::validate(const ITensorInfo *input, int axis, const ITensorInfo *output,
                                         ReductionOperation operation)
{
    return validate_call<Backend>(bind_call(make_arg_min_max_call, input, axis, output, operation));
}

TIDEPOOL_INSTANTIATE_FUNCTION(ArgMinMaxLayer);
} // namespace arm_compute::functions
