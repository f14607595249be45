// Each output of a convolution depends only on its own window, and exact inputs give exact results. The
// layers are large enough for Winograd's method on the CPU.
#include "tests/fixtures/Backends.h"
#include "tests/fixtures/Checks.h"
#include "tests/fixtures/functions/Convolution.h"

#include <cmath>

namespace arm_compute::test
{
namespace
{
enum class InputKind
{
    Mask,
    Sparse,
    HeavyTailed,
    NonFinite,
    /// Outliers that are parallel to one tap of a filter, which maximizes the transforms' rounding error.
    ParallelOutliers,
    ExtremeScale,
    Count
};

/// Operands in the order of make_test_case().
enum LocalityOperand : size_t
{
    image_operand,
    weights_operand,
    bias_operand,
    result_operand
};

Array transform_values(Array array, const std::function<double(double)> &function)
{
    std::ranges::transform(array.values(), array.values().begin(), function);
    return array;
}

Array make_input(InputKind kind, const Shape &shape, const Array &weights, Random &random)
{
    const Array noise        = random.generate_floats(shape);
    const Array pixel_chance = random.generate_floats({shape[0], shape[1]}, 0, 1);
    const Array pixel_scale  = random.generate_floats({shape[0], shape[1]}, 1, 3);
    const int   left         = random.uniform_int(0, shape[0] / 2);
    const int   top          = random.uniform_int(0, shape[1] / 2);
    const int   tap          = random.uniform_int(0, 8);
    const int   exponent     = random.choose(std::array{-90, -70, 60, 100});
    const auto  get_value    = [&](const reference::Index &index) -> double
    {
        constexpr double infinity   = std::numeric_limits<double>::infinity();
        const bool       is_special = pixel_chance[index] < 0.02;
        const bool       is_masked  = index[0] > left && index[0] < left + 7 && index[1] > top;
        switch (kind)
        {
            case InputKind::Mask:
                return is_masked ? 1 : 0;
            case InputKind::Sparse:
                return pixel_chance[index] < 0.1 && noise[index] > 0.5 ? noise[index] : 0;
            case InputKind::HeavyTailed:
                return noise[index] / std::pow(pixel_chance[index] + 1e-4, 2);
            case InputKind::NonFinite:
                return is_special && index[2] == tap
                           ? random.choose(std::array{infinity, -infinity, std::nan("")})
                           : noise[index];
            case InputKind::ParallelOutliers:
                return is_special ? std::pow(10, pixel_scale[index] + 1) *
                                        weights[{tap % 3, tap / 3, index[2] % weights.extent(2)}]
                                  : noise[index];
            default:
                return is_masked ? std::ldexp(noise[index], exponent) : 0;
        }
    };
    return reference::generate(shape, [&](const reference::Index &index)
                               { return static_cast<float>(get_value(index)); });
}

/// In NCHW order.
Array run_convolution(const TestCase &test_case, bool prepares)
{
    FunctionRunner runner(test_case, {.prepares = prepares});
    runner.start();
    runner.function().run();
    const TestArgument &output = test_case.operands[result_operand];
    Array               result = to_memory_order(output.values, output.layout);
    result.values()            = runner.operand(result_operand).read();
    return from_memory_order(result, output.layout);
}

/// Counts the outputs whose error exceeds 1e-4 * (|weights| * |window| + |bias|). An all-zero window must
/// give exactly the bias, and a non-finite result must be the expected one.
int count_bound_violations(const TestCase &test_case, const ConvolutionCase &params, const Array &actual)
{
    const auto   square          = [](double value) { return value * value; };
    const Array &weights         = test_case.operands[weights_operand].values;
    const Array  squared_weights = transform_values(weights, square);
    const Array  window_squares =
        convolve(transform_values(test_case.operands[image_operand].values, square),
                 Array({3, 3, weights.extent(2), params.groups}, 1), {}, params.window);
    const Array  filter_squares = convolve(Array({3, 3, weights.extent(2)}, 1), squared_weights, {},
                                           {.x = {.kernel = 3}, .y = {.kernel = 3}});
    const Array &expected       = test_case.operands[result_operand].values;

    const Array violations = reference::generate(
        expected.shape(),
        [&](const reference::Index &index)
        {
            const int    filter = index[2];
            const double window =
                std::sqrt(window_squares[{index[0], index[1], filter / (params.filters / params.groups)}]);
            const double bias = test_case.operands[bias_operand].values.value_or(filter, 0);
            const double bound =
                window == 0 ? 0 : 1e-4 * (std::sqrt(filter_squares[index]) * window + std::abs(bias));
            const bool is_correct = std::isnan(expected[index]) ? std::isnan(actual[index])
                                    : std::isinf(expected[index])
                                        ? actual[index] == expected[index]
                                        : std::abs(actual[index] - expected[index]) <= bound;
            return is_correct ? 0 : 1;
        });
    return static_cast<int>(std::ranges::count(violations.values(), 1));
}
} // namespace

BACKEND_TEST_CASE("each convolution output is within the error bound of its own window", "[convolution]")
{
    Random random(17);
    for (int iteration = 0; iteration < 3 * static_cast<int>(InputKind::Count); ++iteration)
    {
        const auto            kind   = static_cast<InputKind>(iteration % static_cast<int>(InputKind::Count));
        const int             groups = random.choose(std::array{1, 1, 1, 1, 8});
        const ConvolutionCase params{.input    = {random.uniform_int(17, 22), random.uniform_int(13, 16),
                                                  8 * random.uniform_int(4, 9), 1},
                                     .filters  = 8 * random.uniform_int(2, 3),
                                     .window   = same_padding(3),
                                     .groups   = groups,
                                     .has_bias = random.uniform_bool()};
        TestCase              test_case = make_test_case<TestType>(params, random.choose(both_layouts));
        test_case.operands[image_operand].values =
            make_input(kind, params.input, test_case.operands[weights_operand].values, random);
        test_case = compute_expected(std::move(test_case));
        INFO(test_case.describe() << "input kind " << static_cast<int>(kind));
        CHECK(count_bound_violations(test_case, params,
                                     run_convolution(test_case, random.uniform_int(0, 3) > 0)) == 0);
    }
}

BACKEND_TEST_CASE("a NaN reaches only the outputs that read it, whatever the window and the groups",
                  "[convolution]")
{
    Random random(3);
    for (int iteration = 0; iteration < 40; ++iteration)
    {
        const SlidingWindow window = iteration % 4 == 0 ? same_padding(3) : generate_window(random, 3);
        const int           groups = random.uniform_int(1, 5);
        const Shape         shape  = generate_image_shape(random, window, groups * random.uniform_int(1, 6));
        const DataLayout    layout = random.choose(both_layouts);
        TestCase            test_case =
            random.uniform_bool()
                ? make_test_case<TestType>(
                      ConvolutionCase{shape, groups * random.uniform_int(1, 6), window, groups}, layout)
                : make_test_case<TestType>(DepthwiseCase{shape, window, random.uniform_int(1, 2)}, layout);
        std::vector<double> &pixels = test_case.operands[image_operand].values.values();
        pixels[random.uniform_int(0, static_cast<int>(pixels.size()) - 1)] = std::nan("");
        check(compute_expected(std::move(test_case)), {.prepares = random.uniform_bool()});
    }
}

BACKEND_TEST_CASE("hand-made filters are exact, and non-negative ones give non-negative results",
                  "[convolution]")
{
    const DataLayout      layout   = GENERATE(from_range(both_layouts));
    const bool            prepares = GENERATE(false, true);
    const ConvolutionCase params{
        .input = {20, 16, 32, 1}, .filters = 16, .window = same_padding(3), .has_bias = false};
    const TestCase trained = make_test_case<TestType>(params, layout);
    Random         random;

    // The other filters stay random, so one filter must be enough to rule out the transforms.
    static constexpr int filter = 11;
    const auto           convolve_with =
        [&](const Array &image, const std::function<double(const reference::Index &)> &get_weight)
    {
        TestCase test_case = trained;
        Array   &weights   = test_case.operands[weights_operand].values;
        weights = reference::generate(weights.shape(), [&](const reference::Index &index)
                                      { return index[3] == filter ? get_weight(index) : weights[index]; });
        test_case.operands[image_operand].values = image;
        test_case                                = compute_expected(std::move(test_case));
        const auto get_plane                     = [](const Array &result)
        {
            return reference::generate({result.extent(0), result.extent(1)},
                                       [&](const reference::Index &index)
                                       { return result[{index[0], index[1], filter}]; })
                .values();
        };
        return std::pair(get_plane(run_convolution(test_case, prepares)),
                         get_plane(test_case.operands[result_operand].values));
    };

    using Kernel = std::array<double, 9>;
    for (const Kernel &kernel : {Kernel{1, 1, 1, 1, 1, 1, 1, 1, 1}, Kernel{0, 0, 0, 0, 1, 0, 0, 0, 0},
                                 Kernel{-0.125, 0, 0.125, -0.25, 0, 0.25, -0.125, 0, 0.125}})
    {
        const auto [actual, expected] =
            convolve_with(random.generate_integers(params.input, 0, 255),
                          [&](const reference::Index &index) { return kernel.at(index[0] + 3 * index[1]); });
        CHECK(actual == expected);
    }

    // The filter reads only channel 0, which is mostly zero, so its results are zero where the windows are
    // not.
    const Array image =
        reference::generate(params.input, [&](const reference::Index &index)
                            { return index[2] > 0 || random.uniform_int(0, 20) == 0 ? 1 : 0; });
    const auto [actual, expected] = convolve_with(
        image, [&](const reference::Index &index)
        { return index[2] == 0 ? static_cast<float>(random.uniform_int(1, 1000) / 999.0) : 0; });
    CHECK(std::ranges::min(actual) == 0);
}

BACKEND_TEST_CASE("huge weights do not overflow a convolution whose results are finite", "[convolution]")
{
    TestCase test_case = make_test_case<TestType>(
        ConvolutionCase{.input = {20, 16, 32, 1}, .filters = 16, .window = same_padding(3)},
        DataLayout::NHWC);
    Array &weights = test_case.operands[weights_operand].values;
    Array &image   = test_case.operands[image_operand].values;
    weights        = transform_values(weights, [](double value) { return std::ldexp(value, 127); });
    image          = transform_values(image, [](double value) { return std::ldexp(value, -10); });
    check(compute_expected(std::move(test_case)), {.prepares = true});
}

BACKEND_TEST_CASE("a convolution of a mask has the same bits on any thread count", "[convolution]")
{
    const ConvolutionCase params{.input      = {22, 19, 64, 1},
                                 .filters    = 64,
                                 .window     = same_padding(3),
                                 .activation = {ActivationFunction::ABS}};
    TestCase              test_case = make_test_case<TestType>(params, GENERATE(from_range(both_layouts)));
    Random                random;
    test_case.operands[image_operand].values =
        make_input(InputKind::Mask, params.input, test_case.operands[weights_operand].values, random);
    check_on_any_thread_count(compute_expected(std::move(test_case)), {.prepares = true});
}
} // namespace arm_compute::test
