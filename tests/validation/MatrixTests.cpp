#include "tests/fixtures/Backends.h"
#include "tests/fixtures/Checks.h"
#include "tests/fixtures/functions/Matrix.h"

#include <limits>

namespace arm_compute::test
{
namespace
{
using Addend = GemmCase::Addend;

constexpr std::array all_addends{Addend::None, Addend::Vector, Addend::Matrix};
} // namespace

BACKEND_TEST_CASE("GEMM is correct on either side of every tile's edge", "[gemm]")
{
    for (int m = 1; m <= 17; ++m)
    {
        for (const int n : {3, 7, 8, 9, 15, 16, 17, 31, 32, 33, 47, 48, 49, 63, 64, 65})
        {
            check(make_test_case<TestType>(
                GemmCase{.m = m, .n = n, .k = 1 + (m + n) % 19, .addend = Addend::Vector}));
        }
    }
}

BACKEND_TEST_CASE("GEMM follows alpha * A * B + beta * C for every kind of C", "[gemm]")
{
    check(make_test_case<TestType>(GemmCase{.m           = 11,
                                            .n           = 21,
                                            .k           = 13,
                                            .alpha       = GENERATE(1.F, -0.75F, 0.F),
                                            .beta        = GENERATE(1.F, 0.5F, 0.F),
                                            .addend      = GENERATE(from_range(all_addends)),
                                            .accumulates = GENERATE(false, true)}));
}

BACKEND_TEST_CASE("GEMM does not read C when beta is zero", "[gemm]")
{
    const Addend addend = GENERATE(Addend::Vector, Addend::Matrix);
    TestCase     test_case =
        make_test_case<TestType>(GemmCase{.m = 5, .n = 9, .k = 4, .beta = 0, .addend = addend});
    Array &c = test_case.operands[2].values;
    c        = Array(c.shape(), std::numeric_limits<double>::quiet_NaN());
    check(test_case);
}

BACKEND_TEST_CASE("GEMM reads and writes rows that come as planes", "[gemm]")
{
    const auto [input_depth, output_depth] =
        GENERATE(std::pair(4, 0), std::pair(0, 3), std::pair(4, 4), std::pair(2, 5));
    const GemmCase params{.m            = 60,
                          .n            = 19,
                          .k            = 10,
                          .batches      = GENERATE(1, 2),
                          .addend       = Addend::Vector,
                          .input_depth  = input_depth,
                          .output_depth = output_depth};
    for (const Storage storage : {Storage::Dense, Storage::Padded})
    {
        check(make_test_case<TestType>(params), {.storage = storage});
    }
}

BACKEND_TEST_CASE("GEMM is correct on random shapes and options", "[gemm]")
{
    Random random;
    for (int iteration = 0; iteration < 150; ++iteration)
    {
        check(make_test_case<TestType>(GemmCase{
            .m            = random.uniform_int(1, 40),
            .n            = random.uniform_int(1, 90),
            .k            = random.uniform_int(1, 70),
            .batches      = random.uniform_int(1, 3),
            .is_b_batched = random.uniform_bool(),
            .alpha        = random.choose(std::array{1.F, 0.3F, -2.F}),
            .beta         = random.choose(std::array{1.F, -0.6F}),
            .addend       = random.choose(all_addends),
            .transposes_a = random.uniform_bool(),
            .transposes_b = random.uniform_bool(),
            .accumulates  = random.uniform_bool(),
            .activation = random.uniform_bool() ? random.choose(get_fusable_activations()) : Activation{}}));
    }
}

BACKEND_TEST_CASE("a large GEMM is correct, with the same bits on any thread count", "[gemm][large]")
{
    const GemmCase cases[]{
        {.m          = 70,
         .n          = 330,
         .k          = 1100,
         .alpha      = 0.5F,
         .beta       = 2,
         .addend     = Addend::Matrix,
         .activation = relu},
        {.m            = 37,
         .n            = 70,
         .k            = 2500,
         .transposes_a = true,
         .transposes_b = true,
         .accumulates  = true,
         .activation   = relu},
        {.m = 3001, .n = 35, .k = 40, .addend = Addend::Vector},
        {.m = 1, .n = 5003, .k = 130},
        {.m = 1100, .n = 1, .k = 600},
        {.m = 33, .n = 40, .k = 64, .batches = 12, .is_b_batched = true},
    };
    for (const GemmCase &params : cases)
    {
        check_on_any_thread_count(make_test_case<TestType>(params));
    }
}

BACKEND_TEST_CASE("GEMM rejects invalid matrices", "[gemm]")
{
    const TestCase valid_case =
        make_test_case<TestType>(GemmCase{.m = 5, .n = 6, .k = 7, .batches = 3, .addend = Addend::Matrix});
    check_rejected(with_operand_shape(valid_case, 1, {6, 8}));
    check_rejected(with_operand_shape(valid_case, 1, {6, 7, 2}));
    check_rejected(with_operand_shape(valid_case, 2, {6, 4}));
    check_rejected(with_operand_shape(valid_case, 3, {5, 6, 3}));
}

BACKEND_TEST_CASE("a fully connected layer flattens an image in the order it was trained in",
                  "[fully connected]")
{
    const FullyConnectedCase params{
        .input   = GENERATE(Shape{5, 3, 7, 1}, Shape{5, 3, 7, 4}, Shape{1, 1, 33, 2}, Shape{4, 6, 1, 3}),
        .outputs = 19,
        .trained_layout     = GENERATE(from_range(both_layouts)),
        .transposes_weights = GENERATE(true, false)};
    check(make_test_case<TestType>(params, GENERATE(from_range(both_layouts))));
}

BACKEND_TEST_CASE("a fully connected layer is correct on random shapes", "[fully connected]")
{
    Random random;
    for (int iteration = 0; iteration < 60; ++iteration)
    {
        check(make_test_case<TestType>(
            FullyConnectedCase{.input              = {random.uniform_int(1, 150), random.uniform_int(1, 20)},
                               .outputs            = random.uniform_int(1, 90),
                               .transposes_weights = random.uniform_bool(),
                               .has_bias           = random.uniform_bool()}));
    }
}

BACKEND_TEST_CASE("a large fully connected layer is correct, with the same bits on any thread count",
                  "[fully connected][large]")
{
    check_on_any_thread_count(
        make_test_case<TestType>(FullyConnectedCase{.input = {2048, 1}, .outputs = 401}));
    check_on_any_thread_count(make_test_case<TestType>(
        FullyConnectedCase{.input = {7, 7, 30, 9}, .outputs = 310, .activation = relu}, DataLayout::NHWC));
}
} // namespace arm_compute::test
