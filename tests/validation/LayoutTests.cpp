#include "tests/fixtures/Backends.h"
#include "tests/fixtures/Checks.h"
#include "tests/fixtures/functions/Attributes.h"
#include "tests/fixtures/functions/Layout.h"

#include <algorithm>
#include <numeric>

namespace arm_compute::test
{
namespace
{
std::vector<int> generate_permutation(Random &random, int rank)
{
    std::vector<int> order(rank);
    std::ranges::iota(order, 0);
    for (int axis = 1; axis < rank; ++axis)
    {
        std::swap(order[axis], order[random.uniform_int(0, axis)]);
    }
    return order;
}
} // namespace

BACKEND_TEST_CASE("permute is correct for every order of four axes and every element size", "[permute]")
{
    const DataType   type = GENERATE(from_range(movable_types));
    std::vector<int> order{0, 1, 2, 3};
    do
    {
        check(make_test_case<TestType>(PermuteCase{{19, 3, 17, 2}, order, type}));
    } while (std::next_permutation(order.begin(), order.end()));
}

BACKEND_TEST_CASE("permute takes an order that is shorter or longer than the rank", "[permute]")
{
    check(make_test_case<TestType>(PermuteCase{{5, 4, 3, 2}, {2, 0, 1}}));
    check(make_test_case<TestType>(PermuteCase{{5, 4}, {2, 0, 1}}));
}

BACKEND_TEST_CASE("permute rejects an order that repeats or skips an axis", "[permute]")
{
    TestCase test_case = make_test_case<TestType>(PermuteCase{{3, 3, 3}, {0, 1, 2}});
    test_case.call     = make_call<TestType, typename TestType::Permute, 2>(
        GENERATE(PermutationVector(0U, 1U, 1U), PermutationVector(0U, 1U, 7U)));
    check_rejected(test_case);
}

BACKEND_TEST_CASE("reshape keeps the linear order, also between padded tensors", "[reshape]")
{
    const ReshapeCase params{.input  = {6, 5, 4, 3},
                             .output = GENERATE(Shape{360}, Shape{1, 360}, Shape{30, 12}, Shape{4, 9, 10},
                                                Shape{2, 2, 2, 3, 3, 5}),
                             .type   = GENERATE(from_range(movable_types))};
    check(make_test_case<TestType>(params), {.storage = GENERATE(Storage::Dense, Storage::Padded)});
}

BACKEND_TEST_CASE("permute and reshape are correct on random shapes", "[permute][reshape]")
{
    Random random;
    for (int iteration = 0; iteration < 60; ++iteration)
    {
        const int         rank = random.uniform_int(1, 6);
        const PermuteCase params{random.generate_shape(rank, rank < 4 ? 24 : 5),
                                 generate_permutation(random, rank), random.choose(movable_types)};
        const TestCase    permute = make_test_case<TestType>(params);
        check(permute);
        check(make_test_case<TestType>(
            ReshapeCase{params.input, permute.operands[1].values.shape(), params.type}));
    }
}

BACKEND_TEST_CASE("concatenation joins any number of inputs along any axis", "[concatenate]")
{
    Random random;
    for (int iteration = 0; iteration < 80; ++iteration)
    {
        ConcatenateCase params{
            .inputs = {}, .axis = static_cast<size_t>(iteration % 4), .type = random.choose(movable_types)};
        params.inputs.assign(1 + iteration % 5, random.generate_shape(4, 6));
        for (Shape &shape : params.inputs)
        {
            shape[params.axis] = random.uniform_int(1, 20);
        }
        check(make_test_case<TestType>(params));
    }
}

BACKEND_TEST_CASE("concatenation stacks inputs along an axis beyond their rank", "[concatenate]")
{
    check(make_test_case<TestType>(ConcatenateCase{{{5, 4}, {5, 4}, {5, 4}}, 3}));
}

BACKEND_TEST_CASE("concatenation rejects inputs that differ off the axis, or no inputs", "[concatenate]")
{
    TestCase test_case = make_test_case<TestType>(ConcatenateCase{{{2, 4}, {3, 4}}, 0});
    check_rejected(with_operand_shape(test_case, 1, {3, 5}));
    test_case.operands = {test_case.operands.back()};
    check_rejected(test_case);
}

BACKEND_TEST_CASE("depth to space is correct on random shapes", "[depth to space]")
{
    Random random;
    for (int iteration = 0; iteration < 60; ++iteration)
    {
        const int              block = random.uniform_int(2, 4);
        const DepthToSpaceCase params{
            generate_image_shape(random, {}, block * block * random.uniform_int(1, 5)), block,
            random.choose(movable_types)};
        check(make_test_case<TestType>(params, random.choose(both_layouts)));
    }
}

BACKEND_TEST_CASE("depth to space rejects channels that do not fill whole blocks", "[depth to space]")
{
    TestCase test_case =
        make_test_case<TestType>(DepthToSpaceCase{{3, 2, 8, 1}, 2}, GENERATE(from_range(both_layouts)));
    check_rejected(with_operand_shape(test_case, 0, {3, 2, 9, 1}), "channels");
    test_case.call = make_call<TestType, typename TestType::DepthToSpaceLayer, 2>(GENERATE(0, -2));
    check_rejected(test_case, "block");
}

BACKEND_TEST_CASE("large data movements are correct on any thread count",
                  "[permute][reshape][concatenate][depth to space][large]")
{
    check_on_any_thread_count(make_test_case<TestType>(PermuteCase{{67, 61, 70}, {2, 0, 1}}));
    check_on_any_thread_count(make_test_case<TestType>(PermuteCase{{3, 5003, 13}, {1, 2, 0}, DataType::U8}));
    check_on_any_thread_count(make_test_case<TestType>(ReshapeCase{{1100, 310}, {310, 11, 100}}));
    check_on_any_thread_count(make_test_case<TestType>(ConcatenateCase{{{3, 5003}, {37, 5003}}, 0}));
    for (const DataLayout layout : both_layouts)
    {
        check_on_any_thread_count(make_test_case<TestType>(DepthToSpaceCase{{1101, 17, 12, 1}, 2}, layout));
    }
}
} // namespace arm_compute::test
