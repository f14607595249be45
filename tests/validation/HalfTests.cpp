// The float functions on F16. The CPU runs them in tiles, so many of these test cases are large enough for
// several, with a shorter last one.
#include "tests/fixtures/Backends.h"
#include "tests/fixtures/Checks.h"
#include "tests/fixtures/functions/Registry.h"

#include <cfloat>

namespace arm_compute::test
{
BACKEND_TEST_CASE("every function touches only the elements of F16 tensors, in any storage",
                  "[half][storage]")
{
    const DataLayout layout   = GENERATE(from_range(both_layouts));
    const int        channels = GENERATE(1, 3, 4, 16, 17);
    for (const TestCase &floats : make_all_cases<TestType>(channels, layout))
    {
        const TestCase test_case = to_fp16_case(floats);
        for (const Storage storage : {Storage::Padded, Storage::PaddedAfterConfigure, Storage::SubTensor,
                                      Storage::AfterGuardPage, Storage::BeforeGuardPage})
        {
            CAPTURE(storage);
            check(test_case, {.storage = storage});
        }
        check(test_case, {.leaves_outputs_empty = test_case.infers_outputs, .prepares = true});
    }
}

BACKEND_TEST_CASE("any activation can be fused on F16", "[half][activation]")
{
    for (const Activation &activation : get_fusable_activations())
    {
        for (const TestCase &test_case :
             make_fused_activation_cases<TestType>(5, DataLayout::NHWC, activation))
        {
            check(to_fp16_case(test_case));
        }
    }
}

BACKEND_TEST_CASE("windows on F16 are correct with random strides, dilations and padding",
                  "[half][convolution]")
{
    Random random;
    for (int iteration = 0; iteration < 60; ++iteration)
    {
        const DataLayout      layout = random.choose(both_layouts);
        const SlidingWindow   window = generate_window(random, 3);
        const int             groups = random.uniform_int(1, 2);
        const ConvolutionCase convolution{
            generate_image_shape(random, window, groups * random.uniform_int(1, 9)),
            groups * random.uniform_int(1, 9), window, groups, random.uniform_bool()};
        check(to_fp16_case(make_test_case<TestType>(convolution, layout)),
              {.prepares = random.uniform_bool()});

        const Pooling pooling{random.choose(all_pooling_types), generate_window(random, 1),
                              random.uniform_bool()};
        check(to_fp16_case(make_test_case<TestType>(
            PoolingCase{generate_image_shape(random, pooling.window, 3), pooling}, layout)));
    }
}

BACKEND_TEST_CASE("large F16 convolutions are correct, with the same bits on any thread count",
                  "[half][large]")
{
    const auto check_case = [](const ConvolutionCase &params, DataLayout layout)
    {
        const TestCase test_case = to_fp16_case(make_test_case<TestType>(params, layout));
        check_on_any_thread_count(test_case);
        check(test_case, {.prepares = true});
    };
    check_case({{301, 211, 4, 1}, 3, same_padding(3, 2)}, DataLayout::NCHW);
    check_case({{191, 181, 4, 2}, 2, same_padding(3, 2), 2}, DataLayout::NHWC);
    check_case({{2, 1, 233, 1}, 131, same_padding(3)}, DataLayout::NHWC);
}

BACKEND_TEST_CASE("the other functions are correct on large F16 images", "[half][large]")
{
    const DataLayout layout = GENERATE(from_range(both_layouts));
    const Shape      image{37, 29, 19, 1};
    const auto       make_fp16_case = [&](const auto &params)
    { return to_fp16_case(make_test_case<TestType>(params, layout)); };
    check_on_any_thread_count(make_fp16_case(DepthwiseCase{image, same_padding(3)}));
    for (const TestCase &test_case : {
             make_fp16_case(DepthwiseCase{{4, 3, 401, 1}, same_padding(3), 3}),
             make_fp16_case(PoolingCase{
                 .input = {67, 45, 5, 2}, .pooling = {.window = same_padding(3, 2)}, .has_indices = true}),
             make_fp16_case(PoolingCase{{151, 131, 1, 1}, {PoolingType::AVG, same_padding(3)}}),
             make_fp16_case(PoolingCase{image, {PoolingType::AVG, same_padding(3), true}}),
             make_fp16_case(ScaleCase{image, 41, 23, {InterpolationPolicy::BILINEAR}}),
             make_fp16_case(NormalizationCase{{9, 15, 131, 1}, {NormType::CROSS_MAP}}),
             make_fp16_case(NormalizationCase{{131, 131, 1, 1}, {NormType::IN_MAP_2D}}),
             make_fp16_case(SoftmaxCase{.input = Random().generate_floats(image), .axis = 2}),
             make_fp16_case(ArithmeticCase{Arithmetic::Subtract, {37, 1, 19, 2}, {1, 29, 19, 1}}),
         })
    {
        check(test_case, {.storage = Storage::Padded});
    }
}

BACKEND_TEST_CASE("large F16 GEMMs are correct", "[half][large]")
{
    using enum GemmCase::Addend;
    const auto make_fp16_case = [](const auto &...params)
    { return to_fp16_case(make_test_case<TestType>(params...)); };
    for (const TestCase &test_case : {
             make_fp16_case(
                 GemmCase{.m = 401, .n = 331, .k = 2, .beta = 0.5F, .addend = Matrix, .accumulates = true}),
             make_fp16_case(GemmCase{.m = 2, .n = 131, .k = 2003, .addend = Vector, .transposes_b = true}),
             make_fp16_case(GemmCase{.m            = 21,
                                     .n            = 3,
                                     .k            = 2203,
                                     .batches      = 5,
                                     .is_b_batched = true,
                                     .addend       = Vector,
                                     .input_depth  = 7,
                                     .output_depth = 7}),
             make_fp16_case(GemmCase{
                 .m = 21, .n = 131, .k = 2003, .addend = Matrix, .input_depth = 7, .output_depth = 3}),
             make_fp16_case(FullyConnectedCase{{7, 5, 61, 1}, 131}, DataLayout::NHWC),
             make_fp16_case(FullyConnectedCase{{1009, 263}, 2}),
         })
    {
        check(test_case);
        check(test_case, {.prepares = true});
    }
}

BACKEND_TEST_CASE("large F16 tensors can be overwritten in place", "[half][in place][large]")
{
    const Shape image{37, 29, 19, 1};
    const auto  make_fp16_case = [layout = GENERATE(from_range(both_layouts))](const auto &params)
    { return to_fp16_case(make_test_case<TestType>(params, layout)); };
    check(make_in_place(
        make_fp16_case(ActivationCase{Random().generate_floats(image), {ActivationFunction::LOGISTIC}}), 1,
        0));
    check(make_in_place(make_fp16_case(ArithmeticCase{Arithmetic::Subtract, {37, 1, 19, 1}, image}), 2, 1));
    check(make_in_place(make_fp16_case(SoftmaxCase{Random().generate_floats(image)}), 1, 0));
    check(make_in_place(make_fp16_case(BatchNormalizationCase{image}), 1, 0));
    check(make_in_place(make_fp16_case(DepthwiseCase{image}), 3, 0, InPlace::NullOutput));
    check(make_in_place(make_in_place(make_fp16_case(FuseCase{{3, 3, 31, 71}}), 3, 0), 4, 5));
}

BACKEND_TEST_CASE("F16 values are accumulated in float32", "[half]")
{
    // In F16, a sum of ones would stop at 2048, and the sum for this mean would overflow.
    TestCase gemm_case = make_test_case<TestType>(GemmCase{.m = 2, .n = 3, .k = 5000});
    TestCase mean      = make_test_case<TestType>(
        PoolingCase{.input = {9, 9, 2, 1}, .pooling = {PoolingType::AVG}, .is_global = true},
        DataLayout::NHWC);
    std::ranges::fill(gemm_case.operands[0].values.values(), 1);
    std::ranges::fill(gemm_case.operands[1].values.values(), 1);
    std::ranges::fill(mean.operands[0].values.values(), 60000);
    gemm_case.is_exact = true;
    mean.is_exact      = true;
    check(to_fp16_case(gemm_case));
    check(to_fp16_case(mean));
}

BACKEND_TEST_CASE("without use_inf_as_limit, the maximum of only padding is the lowest half",
                  "[half][pooling]")
{
    const Pooling pooling{.window = {.x = {.pad_before = 1}}, .uses_infinity = false};
    TestCase      test_case =
        to_fp16_case(make_test_case<TestType>(PoolingCase{{3, 1, 1, 1}, pooling}, DataLayout::NCHW));
    std::ranges::replace(test_case.operands[1].values.values(), -FLT_MAX, -65504);
    check(test_case);
}
} // namespace arm_compute::test
