#include "tests/fixtures/Backends.h"
#include "tests/fixtures/Checks.h"
#include "tests/fixtures/functions/Convolution.h"
#include "tests/fixtures/functions/Quantized.h"

namespace arm_compute::test
{
BACKEND_TEST_CASE("convolution is correct for the kernels that networks use", "[convolution]")
{
    const DataLayout      layout = GENERATE(from_range(both_layouts));
    const ConvolutionCase cases[]{
        {.input = {1, 1, 1, 1}, .filters = 1},
        {.input = {1, 1, 40, 2}, .filters = 9, .window = same_padding(3)},
        {.input = {13, 7, 16, 1}, .filters = 32},
        {.input = {13, 7, 19, 2}, .filters = 21, .window = {.x = {.stride = 2}}},
        {.input = {6, 5, 8, 1}, .filters = 8, .window = {.x = {.pad_before = 1, .pad_after = 2}}},
        {.input = {14, 14, 32, 1}, .filters = 48, .window = same_padding(3)},
        {.input = {15, 9, 17, 2}, .filters = 5, .window = same_padding(3, 2), .has_bias = false},
        {.input = {17, 11, 24, 1}, .filters = 12, .window = {.x = {.kernel = 3}}},
        {.input = {33, 21, 3, 1}, .filters = 64, .window = same_padding(7, 2), .activation = relu},
        {.input = {12, 10, 3, 1}, .filters = 1, .window = same_padding(9)},
        {.input = {32, 16, 3, 2}, .filters = 10, .window = {.x = {.kernel = 16, .stride = 16}}},
        {.input = {11, 9, 6, 1}, .filters = 7, .window = {.x = same_padding(7).x, .y = {}}},
        {.input = {11, 9, 6, 1}, .filters = 7, .window = {.x = {}, .y = same_padding(7).y}},
        {.input = {10, 8, 5, 1}, .filters = 6, .window = {.x = {.kernel = 3, .stride = 2, .pad_after = 1}}},
        {.input   = {19, 15, 9, 1},
         .filters = 4,
         .window  = {.x = {.kernel = 3, .pad_before = 6, .pad_after = 6, .dilation = 6}}},
        {.input = {9, 8, 12, 2}, .filters = 18, .window = same_padding(3), .groups = 3},
        {.input = {9, 8, 64, 1}, .filters = 128, .groups = 32},
        {.input      = {5, 4, 560, 2},
         .filters    = 630,
         .window     = same_padding(3, 2),
         .groups     = 70,
         .activation = {ActivationFunction::SWISH, 1}},
        {.input = {9, 8, 7, 1}, .filters = 7, .window = same_padding(3), .groups = 7},
    };
    for (const ConvolutionCase &params : cases)
    {
        const TestCase test_case = make_test_case<TestType>(params, layout);
        check(test_case);
        check(test_case, {.prepares = true});
    }
}

BACKEND_TEST_CASE("convolution is correct on random shapes", "[convolution]")
{
    Random random;
    for (int iteration = 0; iteration < 120; ++iteration)
    {
        const SlidingWindow   window = generate_window(random, 3);
        const int             groups = random.choose(std::array{1, 1, 2, 3});
        const ConvolutionCase params{
            .input    = generate_image_shape(random, window, groups * random.uniform_int(1, 12)),
            .filters  = groups * random.uniform_int(1, 20),
            .window   = window,
            .groups   = groups,
            .has_bias = random.uniform_bool()};
        check(make_test_case<TestType>(params, random.choose(both_layouts)),
              {.prepares = iteration % 2 == 0});
    }
}

BACKEND_TEST_CASE("a large convolution is correct, with the same bits on any thread count",
                  "[convolution][large]")
{
    const DataLayout      layout = GENERATE(from_range(both_layouts));
    const ConvolutionCase cases[]{
        {.input = {7, 5, 1100, 1}, .filters = 310, .activation = relu},
        {.input = {9, 7, 130, 1}, .filters = 305, .window = same_padding(3), .activation = relu},
        {.input = {28, 27, 64, 1}, .filters = 64, .window = same_padding(3)},
        {.input = {71, 59, 8, 2}, .filters = 19, .window = same_padding(3)},
        {.input = {131, 97, 3, 1}, .filters = 20, .window = same_padding(7, 2)},
        {.input = {5003, 2, 5, 1}, .filters = 9, .window = same_padding(3)},
        {.input = {41, 37, 48, 1}, .filters = 40, .window = same_padding(3, 2), .groups = 2},
    };
    for (const ConvolutionCase &params : cases)
    {
        const TestCase test_case = make_test_case<TestType>(params, layout);
        check_on_any_thread_count(test_case);
        check_on_any_thread_count(test_case, {.prepares = true});
    }
}

BACKEND_TEST_CASE("3x3 convolutions that suit Winograd's method are correct at every edge", "[convolution]")
{
    Random random;
    for (int iteration = 0; iteration < 16; ++iteration)
    {
        const auto axis = [&]
        {
            return decltype(SlidingWindow::x){
                .kernel = 3, .pad_before = random.uniform_int(0, 3), .pad_after = random.uniform_int(0, 2)};
        };
        const ConvolutionCase params{
            .input = {random.uniform_int(11, 18), random.uniform_int(11, 14), random.uniform_int(17, 70), 1},
            .filters    = random.uniform_int(15, 35),
            .window     = {.x = axis(), .y = axis()},
            .has_bias   = random.uniform_bool(),
            .activation = {random.uniform_bool() ? ActivationFunction::RELU : ActivationFunction::ABS}};
        check(make_test_case<TestType>(params, both_layouts[iteration % 2]),
              {.storage  = random.choose(std::array{Storage::Padded, Storage::SubTensor,
                                                    Storage::AfterGuardPage, Storage::BeforeGuardPage}),
               .prepares = iteration % 4 != 0});
    }
}

BACKEND_TEST_CASE("convolution rejects incompatible operands", "[convolution]")
{
    const DataLayout layout     = GENERATE(from_range(both_layouts));
    const TestCase   valid_case = make_test_case<TestType>(
        ConvolutionCase{.input = {8, 6, 4, 1}, .filters = 6, .window = {.x = {.kernel = 3}}}, layout);
    check_rejected(with_operand_shape(valid_case, 1, {3, 3, 5, 6}), "weights");
    check_rejected(with_operand_shape(valid_case, 2, {5}), "bias");
    check_rejected(with_operand_shape(valid_case, 3, {8, 6, 6, 1}), "output");
    check_rejected(with_operand_shape(with_operand_shape(valid_case, 0, {2, 6, 4, 1}), 3, {1, 4, 6, 1}));

    const auto with_attributes = [&](const PadStrideInfo &window, const Size2D &dilation, unsigned groups)
    {
        TestCase test_case = valid_case;
        test_case.call     = make_call<TestType, typename TestType::ConvolutionLayer, 4>(
            window, WeightsInfo(), dilation, ActivationLayerInfo(), false, groups);
        return test_case;
    };
    check_rejected(with_attributes(PadStrideInfo(0, 1), Size2D(1, 1), 1), "stride");
    check_rejected(with_attributes(PadStrideInfo(), Size2D(1, 0), 1), "dilation");
    check_rejected(with_attributes(PadStrideInfo(), Size2D(1, 1), 0), "group");
    check_rejected(with_operand_shape(with_attributes(PadStrideInfo(), Size2D(1, 1), 4), 1, {3, 3, 1, 6}),
                   "group");
}

BACKEND_TEST_CASE("depthwise convolution is correct for every combination of its attributes", "[depthwise]")
{
    using Pair                = std::pair<int, int>;
    const DataLayout layout   = GENERATE(from_range(both_layouts));
    const Pair       kernel   = GENERATE(Pair{1, 1}, Pair{3, 3}, Pair{5, 5}, Pair{2, 4}, Pair{7, 1});
    const Pair       stride   = GENERATE(Pair{1, 1}, Pair{2, 2}, Pair{3, 1});
    const Pair       dilation = GENERATE(Pair{1, 1}, Pair{2, 3});
    const Pair       padding  = GENERATE(Pair{0, 0}, Pair{1, 1}, Pair{2, 0});

    const SlidingWindow window{
        .x = {kernel.first, stride.first, padding.first, padding.second, dilation.first},
        .y = {kernel.second, stride.second, padding.second, padding.first, dilation.second}};
    // The quantized types alternate. Every window gets them all, from a start that varies with the window.
    size_t type_index = kernel.first + stride.first + padding.first;
    for (const int multiplier : {1, 2, 3, 8})
    {
        for (const bool has_bias : {false, true})
        {
            // Seventeen channels fill the widest vector and start another; three do not fill the narrowest.
            const int           channels = multiplier == 1 ? 17 : 3;
            const DepthwiseCase params{.input      = {window.x.span() + 6, window.y.span() + 2, channels, 2},
                                       .window     = window,
                                       .multiplier = multiplier,
                                       .has_bias   = has_bias,
                                       .activation = has_bias ? relu : Activation{}};
            const TestCase      test_case = make_test_case<TestType>(params, layout);
            check(test_case);
            check(to_fp16_case(test_case));
            check(make_quantized_case<TestType>(
                params, layout, all_quantized_types[type_index++ % all_quantized_types.size()]));
        }
    }
}

BACKEND_TEST_CASE("depthwise convolution is correct for the windows of mobile networks", "[depthwise]")
{
    const DepthwiseCase params{.input      = {6, 11, GENERATE(8, 10), 2},
                               .window     = same_padding(GENERATE(3, 5), GENERATE(1, 2)),
                               .activation = relu};
    check(make_test_case<TestType>(params, GENERATE(from_range(both_layouts))),
          {.storage = GENERATE(Storage::Dense, Storage::Padded)});
}

BACKEND_TEST_CASE("depthwise convolution is correct on random shapes", "[depthwise]")
{
    Random random;
    for (int iteration = 0; iteration < 120; ++iteration)
    {
        const SlidingWindow window = generate_window(random, 3);
        const DepthwiseCase params{.input  = generate_image_shape(random, window, random.uniform_int(1, 40)),
                                   .window = window,
                                   .multiplier = random.choose(std::array{1, 1, 1, 2, 3, 8}),
                                   .has_bias   = random.uniform_bool(),
                                   .activation = random.choose(get_fusable_activations())};
        check(make_test_case<TestType>(params, random.choose(both_layouts)));
    }
}

BACKEND_TEST_CASE("a large depthwise convolution is correct, with the same bits on any thread count",
                  "[depthwise][large]")
{
    const DataLayout    layout = GENERATE(from_range(both_layouts));
    const DepthwiseCase cases[]{
        {.input = {83, 61, 24, 2}, .window = same_padding(3)},
        {.input = {9, 7, 1100, 1}, .window = same_padding(5, 2), .activation = relu},
        {.input = {5003, 3, 7, 1}, .window = same_padding(3), .multiplier = 2},
    };
    for (const DepthwiseCase &params : cases)
    {
        check_on_any_thread_count(make_test_case<TestType>(params, layout));
    }
}

BACKEND_TEST_CASE("a 1x1 depthwise convolution works in place", "[depthwise][in place]")
{
    const DataLayout    layout = GENERATE(from_range(both_layouts));
    const InPlace       mode   = GENERATE(InPlace::Alias, InPlace::NullOutput);
    const DepthwiseCase params{
        .input = {23, 9, 37, 2}, .has_bias = GENERATE(false, true), .activation = relu};
    const TestCase test_case = make_in_place(make_test_case<TestType>(params, layout), 3, 0, mode);
    check(test_case);
    check(to_fp16_case(test_case));
}

BACKEND_TEST_CASE("any other convolution in place is correct or rejected",
                  "[convolution][depthwise][in place]")
{
    const DataLayout layout = GENERATE(from_range(both_layouts));
    const InPlace    mode   = GENERATE(InPlace::Alias, InPlace::NullOutput);
    const Shape      image{9, 7, 6, 1};
    // GCC 16.2 crashes if this list is the range expression of the loop.
    const std::array test_cases{
        make_test_case<TestType>(DepthwiseCase{.input = image, .window = same_padding(3)}, layout),
        make_test_case<TestType>(DepthwiseCase{.input = image, .window = same_padding(1, 2)}, layout),
        make_test_case<TestType>(DepthwiseCase{.input = image, .window = {.x = {.pad_before = 1}}}, layout),
        make_test_case<TestType>(DepthwiseCase{.input = image, .multiplier = 2}, layout),
        make_test_case<TestType>(ConvolutionCase{.input = image, .filters = 6}, layout),
        make_test_case<TestType>(ConvolutionCase{.input = image, .filters = 6, .window = same_padding(3)},
                                 layout),
    };
    for (const TestCase &test_case : test_cases)
    {
        check_correct_or_rejected(make_in_place(test_case, 3, 0, mode));
    }
}

BACKEND_TEST_CASE("depthwise convolution rejects weights that do not match the multiplier", "[depthwise]")
{
    const DepthwiseCase params{
        .input = {8, 6, 4, 1}, .window = same_padding(3), .multiplier = 2, .has_bias = false};
    check_rejected(with_operand_shape(make_test_case<TestType>(params, GENERATE(from_range(both_layouts))), 1,
                                      {3, 3, 4}),
                   "weights");
}
} // namespace arm_compute::test
