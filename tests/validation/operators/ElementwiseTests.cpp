#include "tests/fixtures/operators/OperatorChecks.h"
#include "tests/reference/NdElementwise.h"
#include "tests/support/Catch.h"

#include <limits>

namespace arm_compute::test
{
namespace
{
using enum DataType;
using Arithmetic = ops::Arithmetic::Operation;
using Comparison = ops::Comparison::Operation;
using Unary      = ops::Unary::Operation;
using Limits     = std::numeric_limits<float>;

/// Holds each element to its own magnitude, where there is only one value.
constexpr Tolerance few_ulp_tolerance{.relative_l2 = 1e-6, .per_element = 1e-6};

/// A row of the edge cases of `type`.
NdArray make_edge_values(DataType type)
{
    std::vector<Scalar> values{0, 1, 2, 3, 7, 100};
    if (type == F32)
    {
        values.insert(values.end(), {0.49999997F, 0.5, 1.5, 2.5, 8388607.5, 0x1p31, 0x1p63,
                                     Limits::denorm_min(), Limits::max(), Limits::infinity()});
        for (const Scalar value : std::vector(values))
        {
            values.push_back(-value);
        }
        values.push_back(Limits::quiet_NaN());
    }
    else
    {
        const auto [min_value, max_value] = reference::get_type_range(type);
        values.insert(values.end(), {min_value, min_value + 1, max_value - 1, max_value});
        for (const int negative : {-1, -2, -7})
        {
            values.push_back(reference::wrap(type, negative));
        }
    }
    return {type, {std::ssize(values)}, values};
}

NdArray to_column(NdArray row)
{
    row.shape.push_back(1);
    return row;
}

void check_arithmetic(Arithmetic operation, const NdArray &lhs, const NdArray &rhs,
                      const Tolerance &tolerance = no_tolerance)
{
    CAPTURE(operation, lhs.type, rhs.type);
    check_operator(ops::Arithmetic{operation}, {lhs, rhs},
                   {reference::compute_arithmetic(operation, lhs, rhs)}, tolerance);
}

void check_unary(Unary operation, const NdArray &input, const Tolerance &tolerance = no_tolerance)
{
    CAPTURE(operation, input.type);
    check_operator(ops::Unary{operation}, {input}, {reference::compute_unary(operation, input)}, tolerance);
}
} // namespace

TEST_CASE("the elementwise loop takes any shapes, strides and element sizes", "[operators][elementwise]")
{
    const std::vector<std::array<NdShape, 3>> cases{
        {{{}, {}, {}}},
        {{{3}, {}, {1}}},
        {{{2, 0}, {1}, {2, 1}}},
        {{{1, 3, 41, 37}, {1, 3, 41, 37}, {3, 1, 1}}},
        {{{2, 70, 9, 15}, {2, 70, 1, 1}, {2, 70, 9, 15}}},
        {{{}, {5000}, {2, 1}}},
        {{{2, 1, 2, 3, 2, 1, 2, 3}, {2, 3, 1, 3, 1, 2, 2, 3}, {2, 3, 2, 3, 2, 2, 2, 3}}}};
    Random random;
    for (const std::array<NdShape, 3> &shapes : cases)
    {
        for (const DataType type : {F32, S64, U8})
        {
            const NdArray first     = generate_array(random, type, shapes[1], -99, 99);
            const NdArray second    = generate_array(random, type, shapes[2], -99, 99);
            const NdArray condition = generate_array(random, BOOL, shapes[0]);
            check_operator(ops::Select{}, {condition, first, second},
                           {reference::select(condition, first, second)}, no_tolerance);
            check_arithmetic(Arithmetic::Subtract, first, second);
        }
    }
}

TEST_CASE("the elementwise loop gives the same bits on several threads", "[operators][elementwise]")
{
    Random random;
    check_unary(Unary::Sine, generate_array(random, F32, {1, 33, 45, 45}, -40000, 40000), float32_tolerance);
}

TEST_CASE("arithmetic and comparison are defined for every pair of edge values", "[operators][elementwise]")
{
    for (const DataType type : {F32, S32, S64, S8, U8})
    {
        const NdArray row    = make_edge_values(type);
        const NdArray column = to_column(row);
        for (const Arithmetic operation :
             {Arithmetic::Add, Arithmetic::Subtract, Arithmetic::Multiply, Arithmetic::Divide,
              Arithmetic::Modulo, Arithmetic::Remainder, Arithmetic::PRelu})
        {
            check_arithmetic(operation, column, row);
        }
        // Which of two zeros is the lesser is left open.
        NdArray with_one_zero = row;
        std::replace(with_one_zero.values.begin(), with_one_zero.values.end(), Scalar{0}, Scalar{0});
        for (const Arithmetic operation : {Arithmetic::Minimum, Arithmetic::Maximum})
        {
            check_arithmetic(operation, to_column(with_one_zero), with_one_zero);
        }
        for (const Comparison operation :
             {Comparison::Equal, Comparison::NotEqual, Comparison::Less, Comparison::LessOrEqual})
        {
            CAPTURE(operation, type);
            check_operator(ops::Comparison{operation}, {column, row},
                           {reference::compute_comparison(operation, column, row)});
        }
    }
}

TEST_CASE("any byte but 0 is true, and a true result is 1", "[operators][elementwise]")
{
    const NdArray row    = make_edge_values(BOOL);
    const NdArray column = to_column(row);
    check_arithmetic(Arithmetic::And, column, row);
    check_arithmetic(Arithmetic::Or, column, row);
    check_unary(Unary::Not, row);
    check_operator(ops::Comparison{}, {column, row},
                   {reference::compute_comparison(Comparison::Equal, column, row)});
    check_operator(ops::Select{}, {row, column, row}, {reference::select(row, column, row)});
}

TEST_CASE("a power takes a base and an exponent of any types", "[operators][elementwise]")
{
    Random random;
    for (const DataType exponent : {F32, S32, S64, S8, U8})
    {
        check_arithmetic(Arithmetic::Power, generate_array(random, F32, {9, 1}, 0.5, 3),
                         generate_array(random, exponent, {19}, -4, 4), float32_tolerance);
        check_arithmetic(Arithmetic::Power, make_edge_values(F32), make_scalar(exponent, 2));
    }
    for (const DataType base : {S32, S64})
    {
        for (const DataType exponent : {S32, S64, S8, U8})
        {
            check_arithmetic(Arithmetic::Power, to_column(make_edge_values(base)),
                             make_edge_values(exponent));
        }
        check_arithmetic(
            Arithmetic::Power, {base, {8, 1}, {0, 1, 2, 3, 100, -1, -2, -7}},
            {F32,
             {13},
             {0, 0.5, 1, 1.7F, 2, 2.5, 7, 100, 101, -1, -2.5, Limits::infinity(), Limits::quiet_NaN()}});
    }
    for (const float exponent : {1.F, 3.F, 0.5F, -0.5F, -1.F, 4.F, 0.F, 1.7F})
    {
        CAPTURE(exponent);
        check_arithmetic(Arithmetic::Power, generate_array(random, F32, {3, 37}, -9, 9),
                         make_scalar(F32, exponent), float32_tolerance);
        check_arithmetic(Arithmetic::Power,
                         {F32, {5}, {0, -0.0, Limits::infinity(), -Limits::infinity(), Limits::quiet_NaN()}},
                         make_scalar(F32, exponent));
    }
}

// OpenCL has no float64: it multiplies whole exponents out exactly, and takes the others in float32.
TEST_CASE("the CPU raises an integer to a float in float64", "[operators][elementwise][cpu]")
{
    for (const DataType base : {S32, S64})
    {
        check_arithmetic(Arithmetic::Power, to_column(make_edge_values(base)), make_edge_values(F32));
    }
}

TEST_CASE("a power that a float can hold is exact", "[operators][elementwise]")
{
    check_arithmetic(Arithmetic::Power, {F32, {6}, {2, -3, 10, 4, 9, 2}}, {F32, {6}, {3, 5, 7, -2, 1.5, 31}});
}

TEST_CASE("the CPU's powers of floats are correct to one ULP, in range and out of it",
          "[operators][elementwise][cpu]")
{
    check_arithmetic(
        Arithmetic::Power,
        {F32, {9, 1}, {0, -0.0, 1, -1, 2, -2, Limits::infinity(), -Limits::infinity(), Limits::quiet_NaN()}},
        {F32,
         {14},
         {0, 1, 3, -3, 4, -4, 127, 128, -149, -151, 0x1p63, Limits::infinity(), -Limits::infinity(),
          Limits::quiet_NaN()}});
    check_arithmetic(Arithmetic::Power, {F32, {4, 1}, {0, -0.0, -4, Limits::denorm_min() * 2}},
                     {F32, {2}, {0.5, -0.5}});

    Random random;
    for (const auto &[min_value, max_value, exponent] :
         {std::array{0.7, 1.42, 240.0}, {1e-3, 1e3, 12.0}, {1e30, 1e38, 0.9}, {1e-40, 1e-38, 0.9}})
    {
        for (int iteration = 0; iteration < 50; ++iteration)
        {
            check_arithmetic(Arithmetic::Power, generate_array(random, F32, {}, min_value, max_value),
                             generate_array(random, F32, {}, -exponent, exponent),
                             {.relative_l2 = 1.2e-7, .per_element = 1.2e-7});
        }
    }
    check_arithmetic(Arithmetic::Power, generate_array(random, F32, {301}, 0, 9),
                     generate_array(random, F32, {301}, -3, 3), few_ulp_tolerance);
}

TEST_CASE("an activation follows any arithmetic on floats", "[operators][elementwise]")
{
    Random        random;
    const NdArray input = generate_array(random, F32, {3, 21}, -9, 9);
    const NdArray three = make_scalar(F32, 3);
    for (const Arithmetic operation : {Arithmetic::Divide, Arithmetic::Power, Arithmetic::Remainder})
    {
        check_operator(ops::Arithmetic{operation, ActivationLayerInfo(ActivationFunction::ABS)},
                       {input, three},
                       {reference::compute_unary(Unary::Absolute,
                                                 reference::compute_arithmetic(operation, input, three))});
    }
    check_operator(ops::Activation{ActivationLayerInfo(ActivationFunction::ABS)}, {input},
                   {reference::compute_unary(Unary::Absolute, input)});
}

TEST_CASE("exact functions of one value are exact", "[operators][elementwise]")
{
    for (const Unary operation : {Unary::Negate, Unary::Absolute, Unary::SquareRoot, Unary::Reciprocal,
                                  Unary::Floor, Unary::Ceiling, Unary::Round, Unary::IsNaN})
    {
        check_unary(operation, make_edge_values(F32));
    }
    for (const DataType type : {S32, S64, S8, U8})
    {
        check_unary(Unary::Negate, make_edge_values(type));
        check_unary(Unary::Absolute, make_edge_values(type));
    }
}

TEST_CASE("elementary functions are accurate over the whole range", "[operators][elementwise]")
{
    Random random;
    for (const Unary operation :
         {Unary::Exponential, Unary::Logarithm, Unary::Sine, Unary::Cosine, Unary::Erf})
    {
        for (const double range : {1e-20, 1e-3, 0.6, 4.0, 88.0, 3e4, 1e5, 1e30})
        {
            CAPTURE(range);
            check_unary(operation, generate_array(random, F32, {203}, -range, range), few_ulp_tolerance);
        }
        for (const float value : {0.F, 1e-38F, 88.7F, 89.F, -86.9F, -87.5F, Limits::max(), -Limits::max(),
                                  Limits::infinity(), -Limits::infinity(), Limits::quiet_NaN()})
        {
            CAPTURE(value);
            check_unary(operation, make_scalar(F32, value), few_ulp_tolerance);
        }
    }
    check_unary(Unary::Logarithm, make_scalar(F32, Limits::denorm_min()), few_ulp_tolerance);
}

TEST_CASE("a cast converts between any two types", "[operators][elementwise]")
{
    for (const DataType src : {F32, S32, S64, S8, U8, BOOL})
    {
        for (const DataType dst : {F32, S32, S64, S8, U8, BOOL})
        {
            CAPTURE(src, dst);
            const NdArray input = make_edge_values(src);
            check_operator(ops::Cast{dst}, {input, {}}, {reference::cast(input, dst)}, no_tolerance);
        }
    }
    check_operator(ops::Cast{S8, true}, {make_s64_vector({-300, 5, 128}), {}},
                   {reference::cast(make_s64_vector({-128, 5, 127}), S8)});
    check_operator(ops::Cast{}, {make_scalar(F32, -2.5), make_s64_vector({})}, {make_scalar(S64, -2)});
}

TEST_CASE("elementwise operators reject invalid types and shapes", "[operators][elementwise]")
{
    const NdArray float_scalar   = make_scalar(F32, 1);
    const NdArray integer_scalar = make_scalar(S64, 1);
    const NdArray boolean        = make_scalar(BOOL, 1);
    check_operator_rejects(ops::Arithmetic{}, {float_scalar, integer_scalar}, "input2 is S64");
    check_operator_rejects(ops::Arithmetic{}, {boolean, boolean}, "input1 is BOOL");
    check_operator_rejects(ops::Arithmetic{}, {make_s64_vector({1, 2}), make_s64_vector({1, 2, 3})},
                           "do not broadcast");
    check_operator_rejects(ops::Arithmetic{Arithmetic::And}, {boolean, integer_scalar}, "must be BOOL");
    check_operator_rejects(ops::Arithmetic{Arithmetic::Power}, {float_scalar, boolean}, "input2 is BOOL");
    check_operator_rejects(ops::Arithmetic{.scale = 2}, {float_scalar, float_scalar}, "only a product");
    check_operator_rejects(ops::Arithmetic{.activation = ActivationLayerInfo(ActivationFunction::RELU)},
                           {integer_scalar, integer_scalar}, "must be F32");
    check_operator_rejects(ops::Arithmetic{.is_float_only = true}, {integer_scalar, integer_scalar},
                           "must be F32");
    check_operator_rejects(ops::Comparison{Comparison::Less}, {boolean, boolean}, "input1 is BOOL");
    check_operator_rejects(ops::Unary{Unary::Sine}, {integer_scalar}, "must be F32");
    check_operator_rejects(ops::Select{}, {integer_scalar, float_scalar, float_scalar}, "condition is S64");
    check_operator_rejects(ops::Select{}, {boolean, float_scalar, integer_scalar}, "second choice is S64");
    check_operator_rejects(ops::Select{}, {{BOOL, {3}, {0, 1, 0}}, make_s64_vector({1, 2}), integer_scalar},
                           "do not broadcast");
    check_operator_rejects(ops::Cast{F64}, {float_scalar, {}}, "output is F64");
}
} // namespace arm_compute::test
