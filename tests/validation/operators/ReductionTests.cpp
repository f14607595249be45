#include "src/core/operators/Normalization.h"
#include "tests/fixtures/operators/OperatorChecks.h"
#include "tests/reference/Reduction.h"
#include "tests/support/Catch.h"

#include <limits>

namespace arm_compute::test
{
namespace
{
using enum DataType;
using Operation = ops::Reduce::Operation;

constexpr std::array all_operations{Operation::Sum,     Operation::Mean,    Operation::Product,
                                    Operation::Minimum, Operation::Maximum, Operation::Norm};

constexpr float  epsilon  = 1e-5F;
constexpr Scalar infinity = std::numeric_limits<Scalar>::infinity();
constexpr Scalar nan      = std::numeric_limits<Scalar>::quiet_NaN();

/// A shape, and the axes to reduce.
struct ReductionCase
{
    NdShape shape;
    NdShape axes;
};

void check_reduction(Operation operation, const NdArray &input, const NdShape &axes, bool keeps_axes = true)
{
    CAPTURE(operation, input.type, axes, keeps_axes);
    const NdArray expected = reference::reduce(operation, input, axes);
    check_operator(ops::Reduce{operation, keeps_axes, ops::Reduce::Default::NoAxis},
                   {input, make_s64_vector(axes)},
                   {keeps_axes ? expected : reference::squeeze_axes(expected, axes)});
}

void check_top_k_and_arg_min_max(const NdArray &input, int axis, Random &random)
{
    for (const bool is_largest : {false, true})
    {
        const Index k = random.uniform_int(0, static_cast<int>(input.shape[axis]));
        CAPTURE(input.type, axis, is_largest, k);
        const NdArrays top = reference::top_k(input, axis, k, is_largest);
        for (const NdArrays &expected_value : {top, NdArrays{top[0], {}}, NdArrays{{}, top[1]}})
        {
            check_operator(ops::TopK{is_largest, axis}, {input, make_s64_vector({k})}, expected_value,
                           no_tolerance);
        }
        for (const bool prefers_last : {false, true})
        {
            const NdArray best       = reference::find_extreme_indices(input, axis, is_largest, prefers_last);
            const bool    keeps_axis = random.uniform_bool();
            check_operator(ops::ArgMinMax{is_largest, axis - input.rank(), keeps_axis, prefers_last}, {input},
                           {keeps_axis ? best : reference::squeeze_axes(best, {axis})});
        }
    }
}
} // namespace

TEST_CASE("a reduction takes any axes, long or short or empty", "[operators][reduce]")
{
    const std::vector<ReductionCase> cases{{{}, {}},
                                           {{3, 5}, {}},
                                           {{70, 3}, {1}},
                                           {{3, 300}, {1}},
                                           {{300, 3}, {0}},
                                           {{70, 9, 31}, {2}},
                                           {{40, 66, 5}, {0, 2}},
                                           {{2, 67, 3, 5}, {2, 3}},
                                           {{3, 2, 9, 2, 4}, {4, 0, 2}},
                                           {{4, 5, 6}, {0, 1, 2}},
                                           {{3, 0, 2}, {1}},
                                           {{0, 3}, {1}},
                                           {{2, 2, 2, 2, 2, 2, 2, 2}, {1, 3, 5, 7}}};
    Random                           random;
    for (const ReductionCase &along : cases)
    {
        for (const Operation operation : all_operations)
        {
            check_reduction(operation, generate_array(random, F32, along.shape, 0.8, 1.25), along.axes,
                            random.uniform_bool());
            check_reduction(
                operation,
                generate_array(random, random.choose(std::array{S32, S64, S8, U8}), along.shape, -100, 100),
                along.axes, random.uniform_bool());
        }
        check_reduction(Operation::Minimum, generate_array(random, BOOL, along.shape), along.axes);
        check_reduction(Operation::Maximum, generate_array(random, BOOL, along.shape), along.axes);
    }
}

TEST_CASE("a reduction has default axes, and counts negative ones from the end", "[operators][reduce]")
{
    using Default = ops::Reduce::Default;
    Random        random;
    const NdArray input    = generate_array(random, F32, {2, 3, 4, 5});
    const auto    sum_over = [&](const NdShape &axes)
    { return NdArrays{reference::reduce(Operation::Sum, input, axes)}; };
    check_operator(ops::Reduce{}, {input, {}}, sum_over({0, 1, 2, 3}));
    check_operator(ops::Reduce{}, {input, make_s64_vector({})}, sum_over({0, 1, 2, 3}));
    check_operator(ops::Reduce{}, {input, make_s64_vector({-1, -4})}, sum_over({0, 3}));
    check_operator(ops::Reduce{.default_axes = Default::SpatialAxes}, {input, {}}, sum_over({2, 3}));
}

TEST_CASE("a product on the CPU stays in range where its running value does", "[operators][reduce][cpu]")
{
    NdArray input{F32, {40000}, std::vector<Scalar>(40000, 2)};
    for (std::size_t index = 0; index < input.values.size(); index += 2)
    {
        input.values[index] = 0.5;
    }
    check_reduction(Operation::Product, input, {0});
}

TEST_CASE("the minimum and the maximum propagate NaN from any index", "[operators][reduce]")
{
    Random random;
    for (const auto &[shape, axes] :
         {ReductionCase{{19, 19}, {0}}, ReductionCase{{19, 19}, {1}}, ReductionCase{{4, 9000}, {1}},
          ReductionCase{{700, 5}, {0}}, ReductionCase{{5, 4, 70}, {0, 2}}, ReductionCase{{70000}, {0}}})
    {
        NdArray   input      = generate_array(random, F32, shape);
        const int last_index = static_cast<int>(input.values.size()) - 1;
        for (const int index : {0, random.uniform_int(0, last_index), last_index})
        {
            const Scalar replaced_value = std::exchange(input.values[index], nan);
            check_reduction(Operation::Minimum, input, axes);
            check_reduction(Operation::Maximum, input, axes);
            input.values[index] = replaced_value;
        }
    }
}

TEST_CASE("reductions give the same bits on several threads", "[operators][reduce]")
{
    Random        random;
    const NdArray input = generate_array(random, F32, {1, 130, 32, 30}, 0, 1);
    check_reduction(Operation::Mean, input, {2, 3});
    const NdArray scores = generate_array(random, F32, {40, 400});
    check_operator(ops::TopK{}, {scores, make_s64_vector({5})}, reference::top_k(scores, 1, 5, true),
                   no_tolerance);
}

TEST_CASE("TopK and ArgMinMax break ties by index, sort NaN above infinity, and select it as either extreme",
          "[operators][order]")
{
    Random random;
    for (const DataType type : {F32, S32, S64, S8, U8})
    {
        check_top_k_and_arg_min_max(generate_array(random, type, {3, 11, 7}, -3, 3), random.uniform_int(0, 2),
                                    random);
    }
    for (const DataType type : {F32, S64, U8})
    {
        // Few enough values for ties between a row's stretches, and enough that the best may be in any of
        // them.
        check_top_k_and_arg_min_max(generate_array(random, type, {3, 1300}, 0, 250), 1, random);
        check_top_k_and_arg_min_max(generate_array(random, type, {70, 3, 31}, 0, 9), random.uniform_int(0, 2),
                                    random);
    }
    check_top_k_and_arg_min_max({F32, {10}, {0, nan, -infinity, -0.0, 1, infinity, -nan, -1, 0, -infinity}},
                                0, random);
    NdArray with_nans     = generate_array(random, F32, {5, 1300});
    with_nans.values[700] = with_nans.values[1299] = with_nans.values[2000] = nan;
    check_top_k_and_arg_min_max(with_nans, 0, random);
    check_top_k_and_arg_min_max(with_nans, 1, random);
    check_top_k_and_arg_min_max(make_s64_vector({INT64_MAX, INT64_MIN, 0, INT64_MIN, INT64_MAX}), 0, random);
    check_top_k_and_arg_min_max(make_s64_vector({INT64_MIN, INT64_MIN}), 0, random);
}

TEST_CASE("a cumulative sum runs either way, with or without each element", "[operators][reduce]")
{
    Random random;
    for (const DataType type : {F32, S32, S64, S8})
    {
        for (const ops::CumSum sum : {ops::CumSum{false, false}, {false, true}, {true, false}, {true, true}})
        {
            const NdArray input = generate_array(random, type, {3, 9, 5}, -100, 100);
            const int     axis  = random.uniform_int(-3, 2);
            check_operator(
                sum, {input, make_scalar(S32, axis)},
                {reference::compute_cumsum(input, (axis + 3) % 3, sum.is_exclusive, sum.is_reversed)});
        }
    }
}

TEST_CASE("softmax and its logarithm take any axis, alone or with the later ones", "[operators][softmax]")
{
    Random random;
    for (const NdShape &shape : {NdShape{1}, NdShape{3, 70}, NdShape{2, 5, 3, 23}})
    {
        NdArray input       = generate_array(random, F32, shape, 990, 1010);
        input.values.back() = shape.size() > 1 ? -infinity : 0;
        for (int axis = 0; axis < input.rank(); ++axis)
        {
            for (const bool is_logarithm : {false, true})
            {
                CAPTURE(axis, is_logarithm);
                check_operator(ops::Softmax{axis - input.rank(), 1, is_logarithm}, {input},
                               {reference::softmax(input, {axis}, is_logarithm)});
                check_operator(
                    ops::Softmax{axis, 1, is_logarithm, true}, {input},
                    {reference::softmax(input, reference::get_trailing_axes(axis, input), is_logarithm)});
            }
        }
    }
}

TEST_CASE("layer normalization takes any axis, and a scale and a bias that broadcast",
          "[operators][normalization]")
{
    struct Case
    {
        NdShape shape;
        int     axis;
        NdShape scale;
    };
    const std::vector<Case> cases{
        {{2, 35, 77}, -1, {77}}, {{5}, 0, {5}},           {{2, 3, 19}, 1, {3, 19}},
        {{2, 3, 19}, -2, {19}},  {{19, 19}, -1, {19, 1}}, {{2, 3, 19}, -1, {2, 1, 19}},
        {{4, 1}, -1, {1}},       {{3, 9}, -1, {}},        {{3, 0}, -1, {0}}};
    Random random;
    for (const Case &test : cases)
    {
        for (const int omitted_count : {0, 1, 2})
        {
            // Far from 0, where a variance taken in float32 would cancel.
            const NdArray input = generate_array(random, F32, test.shape, 9999, 10001);
            const NdArray scale = omitted_count < 2 ? generate_array(random, F32, test.scale) : NdArray();
            const NdArray bias  = omitted_count < 1 ? generate_array(random, F32, test.scale) : NdArray();
            NdArrays expected = reference::normalize_layers(input, (test.axis + input.rank()) % input.rank(),
                                                            epsilon, scale, bias);
            std::fill_n(expected.begin() + 1, omitted_count, NdArray());
            check_operator(ops::LayerNormalization{test.axis, epsilon}, {input, scale, bias}, expected);
        }
    }
}

TEST_CASE("group normalization takes any rank, and scales channels or groups", "[operators][normalization]")
{
    Random random;
    for (const NdShape &shape :
         {NdShape{2, 6}, NdShape{2, 6, 41}, NdShape{2, 75, 5, 7}, NdShape{1, 9, 2, 3, 4}})
    {
        for (const ops::GroupNormalization &attributes :
             {ops::GroupNormalization{{}, epsilon}, {1, epsilon}, {3, epsilon}, {3, epsilon, true}})
        {
            const Index   groups = attributes.groups.value_or(shape[1]);
            const NdArray input  = generate_array(random, F32, shape, 9999, 10001);
            const NdArray scale = generate_array(random, F32, {attributes.scales_groups ? groups : shape[1]});
            const NdArray bias  = generate_array(random, F32, scale.shape);
            check_operator(attributes, {input, scale, bias},
                           {reference::normalize_groups(input, groups, epsilon, scale, bias)});
        }
    }
}

TEST_CASE("a few very long rows are reduced and normalized, in any layout", "[operators][normalization]")
{
    Random        random;
    const NdArray input = generate_array(random, F32, {1, 3, 129, random.uniform_int(128, 131)}, 9999, 10001);
    const NdArray scale = generate_array(random, F32, {3});
    check_operator(ops::GroupNormalization{{}, epsilon}, {input, scale, scale},
                   {reference::normalize_groups(input, 3, epsilon, scale, scale)});
    for (const Operation operation : {Operation::Mean, Operation::Norm, Operation::Minimum})
    {
        check_reduction(operation, input, {2, 3});
        check_reduction(operation, generate_array(random, F32, {40000}, 0, 1), {0});
    }
}

TEST_CASE("batch normalization takes any rank from 2", "[operators][normalization]")
{
    Random random;
    for (const NdShape &shape : {NdShape{3, 5}, NdShape{2, 5, 19}, NdShape{2, 5, 2, 1, 2, 3, 1, 2}})
    {
        const NdArray input    = generate_array(random, F32, shape);
        const NdArray mean     = generate_array(random, F32, {5});
        const NdArray variance = generate_array(random, F32, {5}, 1, 2);
        const NdArray gamma    = generate_array(random, F32, {5});
        const auto    element  = [&](const NdShape &coords)
        {
            return (input[coords] - mean[{coords[1]}]) / std::sqrt(variance[{coords[1]}] + epsilon) *
                   gamma[{coords[1]}];
        };
        check_operator(ops::BatchNormalization{epsilon}, {input, mean, variance, {}, gamma},
                       {reference::generate_nd(F32, shape, element)});
    }
}

TEST_CASE("operators along axes reject incompatible operands", "[operators][reduce]")
{
    Random        random;
    const NdArray matrix = generate_array(random, F32, {2, 3});
    const NdArray row    = generate_array(random, F32, {3});
    const NdArray pair   = generate_array(random, F32, {2});
    check_operator_rejects(ops::Reduce{}, {matrix, make_s64_vector({2})}, "no axis 2");
    check_operator_rejects(ops::Reduce{}, {matrix, make_s64_vector({1, -1})}, "twice");
    check_operator_rejects(ops::Reduce{}, {matrix, row}, "axes is F32");
    check_operator_rejects(ops::Reduce{}, {make_scalar(BOOL, 1), {}}, "input is BOOL");
    check_operator_rejects(ops::Reduce{.default_axes = ops::Reduce::Default::SpatialAxes}, {row, {}}, "rank");
    check_operator_rejects(ops::ArgMinMax{}, {make_s64_vector({})}, "no elements");
    check_operator_rejects(ops::ArgMinMax{}, {make_scalar(F32, 1)}, "no axis 0");
    check_operator_rejects(ops::CumSum{}, {matrix, make_scalar(S64, INT64_MIN)}, "no axis");
    check_operator_rejects(ops::TopK{}, {matrix, make_s64_vector({4})}, "k is 4");
    check_operator_rejects(ops::TopK{}, {matrix, make_s64_vector({-1})}, "k is -1");
    check_operator_rejects(ops::Softmax{-3}, {matrix}, "no axis -3");
    check_operator_rejects(ops::LayerNormalization{2}, {matrix, {}, {}}, "no axis 2");
    check_operator_rejects(ops::LayerNormalization{}, {matrix, row, pair}, "the bias, 2,");
    check_operator_rejects(ops::LayerNormalization{-1, -1}, {matrix, {}, {}}, "epsilon is -1");
    check_operator_rejects(ops::GroupNormalization{2}, {matrix, row, row}, "into 2 groups");
    check_operator_rejects(ops::GroupNormalization{0}, {matrix, row, row}, "into 0 groups");
    check_operator_rejects(ops::GroupNormalization{}, {matrix, pair, row}, "2 values in scale");
    check_operator_rejects(ops::GroupNormalization{}, {row, row, row}, "rank");
    check_operator_rejects(ops::BatchNormalization{}, {row, row, row, {}, {}}, "rank");
    check_operator_rejects(ops::LocalResponseNormalization{NormalizationLayerInfo(NormType::CROSS_MAP)},
                           {matrix}, "rank");
}
} // namespace arm_compute::test
