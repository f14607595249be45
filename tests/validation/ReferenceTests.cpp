// The other tests are only as good as the references and the comparison, so these check both on worked
// examples.
#include "tests/fixtures/Comparison.h"
#include "tests/reference/Layout.h"
#include "tests/reference/MatMul.h"
#include "tests/reference/Pooling.h"
#include "tests/reference/Scale.h"
#include "tests/support/Catch.h"

#include <limits>
#include <numeric>

namespace arm_compute::test::reference
{
namespace
{
using Values = std::vector<double>;

/// 1, 2, 3 and so on, in memory order.
Array make_iota_array(const Shape &shape)
{
    Array array(shape);
    std::ranges::iota(array.values(), 1);
    return array;
}

bool is_within_tolerance(const Values &actual, const Values &expected)
{
    return find_mismatch(actual, expected, float32_tolerance).empty();
}
} // namespace

TEST_CASE("the comparison finds one slightly wrong element among a million", "[oracle]")
{
    const Values expected(1'000'000, 1);
    Values       actual = expected;
    CHECK(is_within_tolerance(actual, expected));
    actual.back() = 1.001;
    CHECK_FALSE(is_within_tolerance(actual, expected));
}

TEST_CASE("the comparison finds a small error that every element shares", "[oracle]")
{
    CHECK(is_within_tolerance(Values(10, 1.000005), Values(10, 1)));
    CHECK_FALSE(is_within_tolerance(Values(10, 1.00002), Values(10, 1)));
}

TEST_CASE("the comparison accepts NaN and infinity only where they are expected", "[oracle]")
{
    constexpr double nan      = std::numeric_limits<double>::quiet_NaN();
    constexpr double infinity = std::numeric_limits<double>::infinity();
    CHECK(is_within_tolerance({nan, -infinity, infinity}, {nan, -infinity, 1e60}));
    CHECK_FALSE(is_within_tolerance({nan}, {1}));
    CHECK_FALSE(is_within_tolerance({1}, {nan}));
    CHECK_FALSE(is_within_tolerance({infinity}, {-infinity}));
    CHECK_FALSE(is_within_tolerance({1e38}, {infinity}));
    CHECK_FALSE(is_within_tolerance({infinity, 2}, {infinity, 1}));
}

TEST_CASE("the reference convolution does not flip its kernel, and pads with zeros", "[oracle]")
{
    const SlidingWindow window{.x = {.kernel = 2, .pad_before = 1}, .y = {}};
    CHECK(convolve(make_iota_array({3}), make_iota_array({2}), Array({1}, 10), window).values() ==
          Values{12, 15, 18});
}

TEST_CASE("the reference depthwise convolution keeps a channel's outputs together", "[oracle]")
{
    CHECK(convolve_depthwise(make_iota_array({1, 1, 2}), make_iota_array({1, 1, 4}), {}, {}).values() ==
          Values{1, 2, 6, 8});
}

TEST_CASE("the reference GEMM takes columns first", "[oracle]")
{
    CHECK(compute_gemm(make_iota_array({3, 2}), make_iota_array({2, 3})).values() == Values{22, 28, 49, 64});
}

TEST_CASE("the reference average counts padding but not overhang", "[oracle]")
{
    const SlidingWindow window{.x = {.kernel = 2, .stride = 2, .pad_before = 1}, .y = {}, .rounds_up = true};
    CHECK(pool(make_iota_array({4}), {PoolingType::AVG, window}).values() == Values{0.5, 2.5, 4});
}

TEST_CASE("the reference bilinear scaling samples at pixel centres", "[oracle]")
{
    CHECK(scale(make_iota_array({2}), 4, 1, {}).values() == Values{1, 1.25, 1.75, 2});
}

TEST_CASE("the reference depth to space has TensorFlow's order", "[oracle]")
{
    CHECK(depth_to_space(make_iota_array({1, 1, 8}), 2).values() == Values{1, 3, 5, 7, 2, 4, 6, 8});
}
} // namespace arm_compute::test::reference
