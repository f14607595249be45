#include "arm_compute/runtime/functions/InstanceNormalizationLayer.h"
#include "arm_compute/runtime/functions/L2NormalizeLayer.h"
#include "arm_compute/runtime/functions/MeanStdDevNormalizationLayer.h"
#include "src/core/operators/Reduction.h"
#include "src/functions/Call.h"
#include "src/functions/composite/CompositeBuilder.h"

#include <cmath>

namespace arm_compute::functions
{
namespace
{
/// Over all the axes of `mapping` after its first two.
Call<CompositeOp> make_standardization_call(const char *name, Argument input, Argument output,
                                            const AxisMapping &mapping, float epsilon, float gamma = 1,
                                            float beta = 0)
{
    const auto build = [=](ArgumentInfos arguments)
    {
        CompositeBuilder builder(arguments, CompositeBuilder::InPlace::Always);
        builder.require_types({DataType::F32, DataType::F16});
        const ValueId normalized = builder.add_node(ops::GroupNormalization{.epsilon = epsilon},
                                                    {builder.read_values(0), no_value, no_value});
        if (gamma != 1 || beta != 0)
        {
            builder.add_node(ops::Activation{{ActivationFunction::LINEAR, gamma, beta}}, {normalized});
        }
        return builder.finish();
    };
    return make_composite_call(
        name, {make_input("input", input, mapping), make_output("output", output.or_else(input), mapping)},
        build);
}

Call<CompositeOp> make_instance_normalization_call(Argument input, Argument output, float gamma, float beta,
                                                   float epsilon)
{
    return make_standardization_call("InstanceNormalizationLayer", input, output, image(input.layout()),
                                     epsilon, gamma, beta);
}

Call<CompositeOp> make_l2_normalization_call(Argument input, Argument output, int axis, float epsilon)
{
    constexpr std::size_t assumed_rank = 3;
    const Result<int>     axis_index   = resolve_function_axis(axis, assumed_rank);
    const auto            build = [reduced = Index{axis_index.value_or(0)}, epsilon](ArgumentInfos arguments)
    {
        using enum ops::Arithmetic::Operation;
        const float      min_norm = std::sqrt(epsilon);
        CompositeBuilder builder(arguments, CompositeBuilder::InPlace::Always);
        builder.require(epsilon >= 0 ? Status()
                                     : make_error("epsilon is {} but must not be negative", epsilon));
        builder.require_types({DataType::F32, DataType::F16});
        const ValueId values = builder.read_values(0);
        const ValueId norms  = builder.add_node(ops::Reduce{ops::Reduce::Operation::Norm},
                                                {values, builder.add_constant(std::array{reduced})});
        const ValueId divisors =
            builder.add_node(ops::Arithmetic{Maximum}, {norms, builder.add_constant(std::array{min_norm})});
        builder.add_node(ops::Arithmetic{Divide}, {values, divisors});
        return builder.finish();
    };
    return make_composite_call("L2NormalizeLayer",
                               {make_input("input", input), make_output("output", output)}, build,
                               get_status(axis_index));
}
} // namespace

template <typename Backend>
void InstanceNormalizationLayer<Backend>::configure(const Tensor *input, Tensor *output, float gamma,
                                                    float beta, float epsilon, bool /*use_mixed_precision*/)
{
    configure_call<Backend>(make_instance_normalization_call(input, output, gamma, beta, epsilon));
}

template <typename Backend>
Status InstanceNormalizationLayer<Backend>::validate(const ITensorInfo *input, const ITensorInfo *output,
                                                     float gamma, float beta, float epsilon,
                                                     bool /*use_mixed_precision*/)
{
    return validate_call<Backend>(make_instance_normalization_call(input, output, gamma, beta, epsilon));
}

TIDEPOOL_INSTANTIATE_FUNCTION(InstanceNormalizationLayer);

template <typename Backend>
void MeanStdDevNormalizationLayer<Backend>::configure(const Tensor *input, Tensor *output, float epsilon)
{
    configure_call<Backend>(make_standardization_call("MeanStdDevNormalizationLayer", input, output,
                                                      first_dimensions(3), epsilon));
}

template <typename Backend>
Status MeanStdDevNormalizationLayer<Backend>::validate(const ITensorInfo *input, const ITensorInfo *output,
                                                       float epsilon)
{
    return validate_call<Backend>(make_standardization_call("MeanStdDevNormalizationLayer", input, output,
                                                            first_dimensions(3), epsilon));
}

TIDEPOOL_INSTANTIATE_FUNCTION(MeanStdDevNormalizationLayer);

template <typename Backend>
void L2NormalizeLayer<Backend>::configure(const Tensor *input, Tensor *output, int axis, float epsilon)
{
    configure_call<Backend>(make_l2_normalization_call(input, output, axis, epsilon));
}

template <typename Backend>
Status L2NormalizeLayer<Backend>::validate(const ITensorInfo *input, const ITensorInfo *output, int axis,
                                           float epsilon)
{
    return validate_call<Backend>(make_l2_normalization_call(input, output, axis, epsilon));
}

TIDEPOOL_INSTANTIATE_FUNCTION(L2NormalizeLayer);
} // namespace arm_compute::functions
