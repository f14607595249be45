#include "tests/fixtures/Backends.h"
#include "tests/fixtures/Checks.h"
#include "tests/fixtures/functions/Elementwise.h"

#include <limits>

namespace arm_compute::test
{
namespace
{
using Limits = std::numeric_limits<float>;

/// Ordinary values, with `special` at both ends, so that it meets both a kernel's full vectors and its tail.
Array embed_special_value(float special)
{
    Array values            = Random().generate_floats({37});
    values.values().front() = special;
    values.values().back()  = special;
    return values;
}

/// These multiply x by a gate that goes to zero, so their formulas have no value at minus infinity.
bool is_gated(const Activation &activation)
{
    return activation.function == ActivationFunction::HARD_SWISH ||
           activation.function == ActivationFunction::SWISH ||
           activation.function == ActivationFunction::GELU ||
           activation.function == ActivationFunction::GELU_TANH;
}

Shape with_random_axes_broadcast(Random &random, Shape shape)
{
    for (int &extent : shape)
    {
        extent = random.uniform_int(0, 2) == 0 ? 1 : extent;
    }
    return shape;
}
} // namespace

BACKEND_TEST_CASE("every activation is correct for tiny, ordinary and large values", "[activation]")
{
    const Activation activation = GENERATE(from_range(all_activations));
    for (const double range : {1e-6, 1e-3, 1.0, 5.0, 30.0, 200.0})
    {
        CAPTURE(range);
        check(make_test_case<TestType>(
            ActivationCase{Random().generate_floats({67, 5, 3}, -range, range), activation}));
    }
}

BACKEND_TEST_CASE("every activation is correct at extreme values", "[activation]")
{
    const Activation activation = GENERATE(from_range(all_activations));
    // Around the points where e^x leaves the range of float32, and on to the ends of that range.
    for (const float magnitude : {0.F, Limits::denorm_min(), Limits::min(), 3.F, 12.F, 17.F, 87.F, 89.F,
                                  104.F, 1e4F, 1e10F, 1e30F, Limits::max()})
    {
        for (const float value : {magnitude, -magnitude})
        {
            CAPTURE(value);
            check(make_test_case<TestType>(ActivationCase{embed_special_value(value), activation}));
        }
    }
}

BACKEND_TEST_CASE("every activation takes its limit at infinity", "[activation]")
{
    const Activation activation = GENERATE(from_range(all_activations));
    check(make_test_case<TestType>(ActivationCase{embed_special_value(Limits::infinity()), activation}));
    if (!is_gated(activation))
    {
        check(make_test_case<TestType>(ActivationCase{embed_special_value(-Limits::infinity()), activation}));
    }
}

BACKEND_TEST_CASE("every activation propagates NaN, and only to its own element", "[activation]")
{
    const Activation activation = GENERATE(from_range(all_activations));
    check(make_test_case<TestType>(ActivationCase{embed_special_value(Limits::quiet_NaN()), activation}));
}

BACKEND_TEST_CASE("activations are correct on random shapes, in place or not", "[activation][in place]")
{
    Random random;
    for (int iteration = 0; iteration < 32; ++iteration)
    {
        const ActivationCase params{
            random.generate_floats(random.generate_shape(random.uniform_int(1, 6), 5), -4, 4),
            random.choose(all_activations)};
        const TestCase test_case = make_test_case<TestType>(params);
        check(test_case);
        check(make_in_place(test_case, 1, 0, InPlace::Alias));
        check(make_in_place(test_case, 1, 0, InPlace::NullOutput));
    }
}

BACKEND_TEST_CASE("arithmetic broadcasts any axes of either operand", "[arithmetic]")
{
    const Arithmetic operation = GENERATE(from_range(all_arithmetic));
    const DataLayout layout    = GENERATE(from_range(both_layouts));
    const Shape      full{19, 3, 17, 2};
    for (unsigned axes = 0; axes < 1U << full.size(); ++axes)
    {
        Shape part       = full;
        Shape complement = full;
        for (size_t axis = 0; axis < full.size(); ++axis)
        {
            ((axes >> axis & 1) != 0 ? part : complement)[axis] = 1;
        }
        check(make_test_case<TestType>(ArithmeticCase{operation, full, part}, layout));
        check(make_test_case<TestType>(ArithmeticCase{operation, part, full}, layout));
        check(make_test_case<TestType>(ArithmeticCase{operation, part, complement}, layout));
    }
}

BACKEND_TEST_CASE("arithmetic is correct on random shapes of up to six dimensions", "[arithmetic]")
{
    Random random;
    for (int iteration = 0; iteration < 120; ++iteration)
    {
        const int   rank  = random.uniform_int(1, 6);
        const Shape shape = random.generate_shape(rank, rank < 3 ? 70 : 5);
        check(make_test_case<TestType>(ArithmeticCase{.operation = random.choose(all_arithmetic),
                                                      .lhs       = with_random_axes_broadcast(random, shape),
                                                      .rhs = with_random_axes_broadcast(random, shape)}));
    }
}

BACKEND_TEST_CASE("multiplication takes any finite scale, and no other", "[arithmetic]")
{
    const auto make_scaled_case = [](float scale)
    {
        return make_test_case<TestType>(
            ArithmeticCase{.operation = Arithmetic::Multiply, .lhs = {21, 3}, .scale = scale});
    };
    for (const float scale : {1 / 255.F, 0.125F, 3.7F, -1.F, 0.F})
    {
        check(make_scaled_case(scale));
    }
    check_rejected(make_scaled_case(Limits::infinity()), "scale");
    check_rejected(make_scaled_case(Limits::quiet_NaN()), "scale");
}

BACKEND_TEST_CASE("arithmetic may overwrite an operand unless that is broadcast", "[arithmetic][in place]")
{
    const Arithmetic operation = GENERATE(from_range(all_arithmetic));
    const Shape      full{21, 5, 3};
    const Shape      row{21, 1, 1};
    check(make_in_place(make_test_case<TestType>(ArithmeticCase{operation, full, full}), 2, 0));
    check(make_in_place(make_test_case<TestType>(ArithmeticCase{operation, full, full}), 2, 1));
    check(make_in_place(make_test_case<TestType>(ArithmeticCase{operation, full, row}), 2, 0));
    check(make_in_place(make_test_case<TestType>(ArithmeticCase{operation, row, full}), 2, 1));
    check_rejected(make_in_place(make_test_case<TestType>(ArithmeticCase{operation, row, full}), 2, 0));
}

BACKEND_TEST_CASE("arithmetic rejects shapes that do not broadcast", "[arithmetic]")
{
    const TestCase valid_case =
        make_test_case<TestType>(ArithmeticCase{GENERATE(from_range(all_arithmetic)), {6, 4}});
    check_rejected(with_operand_shape(valid_case, 1, {3, 4}));
    check_rejected(with_operand_shape(valid_case, 2, {6, 1}), "output");
}

BACKEND_TEST_CASE("large elementwise functions are correct, with the same bits on any thread count",
                  "[activation][arithmetic][large]")
{
    const Activation gelu{ActivationFunction::GELU};
    check_on_any_thread_count(
        make_test_case<TestType>(ActivationCase{Random().generate_floats({300'007}, -4, 4), gelu}));
    check_on_any_thread_count(
        make_in_place(make_test_case<TestType>(ArithmeticCase{Arithmetic::Add, {67, 61, 59}}), 2, 0));
    check_on_any_thread_count(
        make_test_case<TestType>(ArithmeticCase{Arithmetic::Subtract, {1, 3}, {70'001, 3}}));
    check_on_any_thread_count(make_test_case<TestType>(
        ArithmeticCase{Arithmetic::Multiply, {211, 199, 3, 2}, {1, 1, 3, 1}}, DataLayout::NHWC));
}
} // namespace arm_compute::test
