#include "tests/fixtures/Backends.h"
#include "tests/fixtures/Checks.h"
#include "tests/fixtures/functions/Attributes.h"
#include "tests/fixtures/functions/Typed.h"
#include "tests/reference/Reduction.h"

#include <cmath>

namespace arm_compute::test
{
namespace
{
using enum DataType;
using Combination = ops::Reduce::Operation;

/// `axes` count from the outermost of three.
Array reduced(Combination operation, const Array &input, const reference::NdShape &axes,
              bool keeps_axes = true)
{
    const reference::NdArray result = reference::reduce(operation, to_nd_array(input, 3), axes);
    return from_nd_array(keeps_axes ? result : reference::squeeze_axes(result, axes));
}

Array find_first_extrema(const Array &input, int axis, bool is_largest)
{
    return from_nd_array(
        reference::squeeze_axes(reference::top_k(to_nd_array(input, 3), axis, 1, is_largest)[1], {axis}));
}

/// Over the first `dimensions`.
Array standardize(const Array &input, int dimensions, double epsilon)
{
    return from_nd_array(
        reference::normalize_layers(to_nd_array(input, 4), 4 - dimensions, epsilon, {}, {})[0]);
}
} // namespace

BACKEND_TEST_CASE("ReduceMean keeps or drops any set of axes", "[catalogue][reduction]")
{
    const auto mean = [](const Coordinates &axes, bool keeps)
    {
        const auto make_arguments = [=](const auto &tensors)
        { return std::tuple(tensors[0], axes, keeps, tensors[1]); };
        return TypedCase{"ReduceMean",
                         {{19, 4, 3}},
                         [=](const Arrays &in) { return reduced(Combination::Mean, in[0], {0, 2}, keeps); },
                         make_call_with_adapter<TestType, typename TestType::ReduceMean>(make_arguments)};
    };
    check_in_types(mean({0, 2}, true), {F32, F16, QASYMM8, QASYMM8_SIGNED});
    check_in_types(mean({-1, 0, 4}, false), {F32, QASYMM8});
    check_rejected(make_typed_case(mean({2, -1}, true), F32), "twice");
    check_rejected(make_typed_case(mean({}, true), F32), "no axes");
    check_rejected(make_typed_case(mean({6}, true), F32), "axis is 6");
}

BACKEND_TEST_CASE("ReductionOperation combines along each axis", "[catalogue][reduction]")
{
    using enum ReductionOperation;
    for (const unsigned int axis : {0, 1, 2})
    {
        const bool keeps = axis == 1;
        for (const auto &[operation, combination] : {std::pair(SUM, Combination::Sum),
                                                     {SUM_SQUARE, Combination::Sum},
                                                     {MEAN_SUM, Combination::Mean},
                                                     {PROD, Combination::Product},
                                                     {MIN, Combination::Minimum},
                                                     {MAX, Combination::Maximum}})
        {
            const auto combined = [=, squares = operation == SUM_SQUARE, as = combination](const Arrays &in)
            {
                return reduced(as, squares ? reference::combine(in[0], in[0], std::multiplies()) : in[0],
                               {2 - axis}, keeps);
            };
            const TypedCase params{.name      = join_text("ReductionOperation", operation, axis),
                                   .inputs    = {{9, 5, 3}},
                                   .reference = combined,
                                   .call      = CALL_OF(ReductionOperation, 2)(axis, operation, keeps),
                                   .min_value = -2,
                                   .max_value = 2};
            check_in_types(params, {F32, F16, QASYMM8, operation == MEAN_SUM ? QASYMM8_SIGNED : S32});

            // The same numbers, at twice the input's scale.
            TestCase coarser                 = make_typed_case(params, QASYMM8);
            coarser.operands[1].quantization = {0.5F, 7};
            coarser.reference                = [combined](const Arrays &in)
            {
                Array steps = combined({reference::combine(in[0], Array({1}, 100), [](double x, double zero)
                                                           { return (x - zero) / 4; })});
                for (double &value : steps.values())
                {
                    value = std::clamp(std::nearbyint(2 * value) + 7, 0.0, 255.0);
                }
                return Arrays{steps};
            };
            check(compute_expected(coarser));
        }
    }
    const auto positions = [](const Arrays &in) { return find_first_extrema(in[0], 1, true); };
    check_in_types({"ReductionOperation",
                    {{9, 5, 3}},
                    positions,
                    CALL_OF(ReductionOperation, 2)(1U, ARG_IDX_MAX, false),
                    DataLayout::NCHW,
                    S32},
                   {F32});
}

BACKEND_TEST_CASE("ArgMinMaxLayer finds the first extreme, and drops the axis", "[catalogue][reduction]")
{
    const auto search = [](int axis, ReductionOperation operation, DataType output_type)
    {
        const auto make_arguments = [=](const auto &tensors)
        { return std::tuple(tensors[0], axis, tensors[1], operation); };
        const auto positions = [=](const Arrays &in)
        {
            return find_first_extrema(in[0], axis < 0 ? -1 - axis : 2 - axis,
                                      operation == ReductionOperation::ARG_IDX_MAX);
        };
        return TypedCase{"ArgMinMaxLayer",
                         {{19, 5, 3}},
                         positions,
                         make_call_with_adapter<TestType, typename TestType::ArgMinMaxLayer>(make_arguments),
                         DataLayout::NCHW,
                         output_type};
    };
    check_in_types(search(0, ReductionOperation::ARG_IDX_MAX, S32), {F32, F16, QASYMM8, QASYMM8_SIGNED, S32});
    check(make_typed_case(search(-2, ReductionOperation::ARG_IDX_MIN, U32), S32));
    check(make_typed_case(search(2, ReductionOperation::ARG_IDX_MIN, S64), F32));
    check_rejected(make_typed_case(search(0, ReductionOperation::SUM, S32), F32), "ARG_IDX_MAX");
    check_rejected(make_typed_case(search(0, ReductionOperation::ARG_IDX_MAX, F32), F32), "output is F32");
}

BACKEND_TEST_CASE("LogSoftmaxLayer is the logarithm of a softmax", "[catalogue][reduction]")
{
    for (const int axis : {0, -1})
    {
        const auto logarithms = [axis](const Arrays &in)
        {
            return from_nd_array(reference::softmax(
                to_nd_array(reference::combine(in[0], Array({1}, 0.5), std::multiplies()), 3),
                {axis == 0 ? 2 : 0}, true));
        };
        const TypedCase params{
            "LogSoftmaxLayer", {{19, 2, 5}}, logarithms, CALL_OF(LogSoftmaxLayer, 2)(0.5F, axis)};
        check_in_types(params, {F32, F16});
        const TestCase quantized = make_typed_case(params, QASYMM8_SIGNED);
        check(quantized);

        FunctionRunner open(quantized, {.leaves_outputs_empty = true});
        open.configure();
        CHECK(open.operand(1).tensor().info()->quantization_info() == QuantizationInfo(1.0F / 16, 127));
    }
}

BACKEND_TEST_CASE("the normalizations take their statistics from planes, rows or any axis",
                  "[catalogue][reduction]")
{
    const auto check_floats = [](const TypedCase &params, InPlace mode)
    {
        check_in_types(params, {F32, F16});
        check(make_in_place(make_typed_case(params, F32), 1, 0, mode));
        check_rejected(make_typed_case(params, QASYMM8), "input is QASYMM8");
    };
    for (const DataLayout layout : both_layouts)
    {
        const auto scaled = [](const Arrays &in)
        {
            return reference::activate(standardize(in[0], 2, 0.25),
                                       {ActivationFunction::LINEAR, 1.5F, -0.5F});
        };
        check_floats({"InstanceNormalizationLayer",
                      {{7, 5, 3, 2}},
                      scaled,
                      CALL_OF(InstanceNormalizationLayer, 2)(1.5F, -0.5F, 0.25F),
                      layout},
                     InPlace::NullOutput);
    }
    check_floats({"MeanStdDevNormalizationLayer",
                  {{19, 5}},
                  [](const Arrays &in) { return standardize(in[0], 1, 0.25); },
                  CALL_OF(MeanStdDevNormalizationLayer, 2)(0.25F)},
                 InPlace::NullOutput);
    for (const int axis : {0, -2})
    {
        // Some rows' sums of squares are below epsilon, and some above.
        constexpr float epsilon = 100;
        const auto      unit    = [axis](const Arrays &in)
        {
            return reference::combine(in[0], reduced(Combination::Norm, in[0], {axis == 0 ? 2 : 1}),
                                      [](double x, double norm)
                                      { return x / std::max(norm, std::sqrt(double{epsilon})); });
        };
        check_floats({"L2NormalizeLayer", {{6, 5}}, unit, CALL_OF(L2NormalizeLayer, 2)(axis, epsilon)},
                     InPlace::Alias);
    }
}
} // namespace arm_compute::test
