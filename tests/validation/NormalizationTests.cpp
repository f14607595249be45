#include "tests/fixtures/Backends.h"
#include "tests/fixtures/Checks.h"
#include "tests/fixtures/functions/Normalization.h"

#include <limits>

namespace arm_compute::test
{
BACKEND_TEST_CASE("softmax runs along any axis, counted from either end", "[softmax]")
{
    const SoftmaxCase params{.input = Random().generate_floats({19, 5, 18, 2}, -4, 4),
                             .axis  = GENERATE(range(-4, 4)),
                             .beta  = GENERATE(1.F, 0.3F, -2.F)};
    check(make_test_case<TestType>(params, GENERATE(from_range(both_layouts))));
}

BACKEND_TEST_CASE("softmax does not overflow or underflow far from zero", "[softmax]")
{
    const auto [low, high] =
        GENERATE(std::pair(1000., 1010.), std::pair(-1010., -1000.), std::pair(-1e30, 1e30));
    check(make_test_case<TestType>(SoftmaxCase{.input = Random().generate_floats({37, 21}, low, high),
                                               .axis  = GENERATE(0, 1),
                                               .beta  = GENERATE(1.F, 0.7F, -1.F)}));
}

BACKEND_TEST_CASE("softmax gives nothing to a score that is masked with minus infinity", "[softmax]")
{
    Array scores = Random().generate_floats({37, 5});
    for (size_t index = 0; index < scores.values().size(); index += 3)
    {
        scores.values()[index] = -std::numeric_limits<double>::infinity();
    }
    check(make_test_case<TestType>(SoftmaxCase{.input = scores, .axis = GENERATE(0, 1)}));
}

BACKEND_TEST_CASE("softmax is correct on random shapes", "[softmax]")
{
    Random random;
    for (int iteration = 0; iteration < 60; ++iteration)
    {
        const int rank = random.uniform_int(1, 4);
        check(make_test_case<TestType>(SoftmaxCase{
            .input = random.generate_floats(random.generate_shape(rank, rank < 3 ? 70 : 9), -8, 8),
            .axis  = random.uniform_int(0, rank - 1)}));
    }
}

BACKEND_TEST_CASE("softmax rejects an axis that no tensor has", "[softmax]")
{
    TestCase test_case = make_test_case<TestType>(SoftmaxCase{Random().generate_floats({5, 4})});
    test_case.call     = make_call<TestType, typename TestType::SoftmaxLayer, 2>(1.F, GENERATE(-7, 6));
    check_rejected(test_case, "axis");
}

BACKEND_TEST_CASE("local normalization is correct for every type, size and exponent", "[normalization]")
{
    const LrnParams lrn_params{.type      = GENERATE(from_range(all_norm_types)),
                               .size      = GENERATE(1, 3, 5, 21),
                               .beta      = GENERATE(0.5F, 0.75F, 1.3F),
                               .is_scaled = GENERATE(true, false)};
    check(make_test_case<TestType>(NormalizationCase{{18, 4, 17, 1}, lrn_params},
                                   GENERATE(from_range(both_layouts))));
}

BACKEND_TEST_CASE("local normalization is correct on random shapes", "[normalization]")
{
    Random random;
    for (int iteration = 0; iteration < 60; ++iteration)
    {
        const NormalizationCase params{
            generate_image_shape(random, {}, random.uniform_int(1, 36)),
            {.type = random.choose(all_norm_types), .size = 2 * random.uniform_int(0, 4) + 1}};
        check(make_test_case<TestType>(params, random.choose(both_layouts)));
    }
}

BACKEND_TEST_CASE("local normalization rejects an even size", "[normalization]")
{
    check_rejected(make_test_case<TestType>(NormalizationCase{{4, 4, 4, 1}, {.size = 4}}, DataLayout::NCHW),
                   "size");
}

BACKEND_TEST_CASE("batch normalization is correct on random shapes, in place or not",
                  "[batch normalization][in place]")
{
    Random random;
    for (int iteration = 0; iteration < 40; ++iteration)
    {
        const BatchNormalizationCase params{.input =
                                                generate_image_shape(random, {}, random.uniform_int(1, 36)),
                                            .has_beta  = random.uniform_bool(),
                                            .has_gamma = random.uniform_bool()};
        const TestCase test_case = make_test_case<TestType>(params, random.choose(both_layouts));
        check(test_case);
        check(make_in_place(test_case, 1, 0, random.uniform_bool() ? InPlace::Alias : InPlace::NullOutput));
    }
}

BACKEND_TEST_CASE("batch normalization folds into either kind of weights, with any operands left out",
                  "[batch normalization]")
{
    const FuseCase params{
        .weights   = GENERATE(Shape{3, 2, 7, 19}, Shape{1, 1, 33, 1}, Shape{3, 5, 19}, Shape{1, 1, 4}),
        .has_bias  = GENERATE(false, true),
        .has_beta  = GENERATE(false, true),
        .has_gamma = GENERATE(false, true)};
    check(make_test_case<TestType>(params, GENERATE(from_range(both_layouts))));
}

BACKEND_TEST_CASE("batch normalization folds into the weights and bias in place",
                  "[batch normalization][in place]")
{
    const InPlace  mode = GENERATE(InPlace::Alias, InPlace::NullOutput);
    const FuseCase params{.weights = GENERATE(Shape{3, 2, 7, 19}, Shape{3, 5, 19})};
    const TestCase test_case = make_test_case<TestType>(params, GENERATE(from_range(both_layouts)));
    check(make_in_place(test_case, 3, 0, mode));
    check(make_in_place(test_case, 4, 5, mode));
    check(make_in_place(make_in_place(test_case, 3, 0, mode), 4, 5, mode));
}

BACKEND_TEST_CASE("large normalizations are correct, with the same bits on any thread count",
                  "[softmax][normalization][batch normalization][large]")
{
    const DataLayout layout = GENERATE(from_range(both_layouts));
    check_on_any_thread_count(
        make_test_case<TestType>(SoftmaxCase{Random().generate_floats({50'021, 3}, -9, 9)}, layout));
    check_on_any_thread_count(
        make_test_case<TestType>(SoftmaxCase{Random().generate_floats({1100, 67, 2}, -9, 9), 1}, layout));
    for (const NormType type : all_norm_types)
    {
        check_on_any_thread_count(
            make_test_case<TestType>(NormalizationCase{{13, 5, 1100, 1}, {type, 5}}, layout));
        check_on_any_thread_count(
            make_test_case<TestType>(NormalizationCase{{5003, 4, 4, 1}, {type, 5}}, layout));
    }
    check_on_any_thread_count(make_test_case<TestType>(BatchNormalizationCase{{23, 19, 310, 1}}, layout));
    check_on_any_thread_count(make_test_case<TestType>(FuseCase{{3, 3, 64, 310}}, layout));
}
} // namespace arm_compute::test
