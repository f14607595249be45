#include "tests/fixtures/Backends.h"
#include "tests/fixtures/Checks.h"
#include "tests/fixtures/functions/Quantized.h"
#include "tests/fixtures/functions/Typed.h"
#include "tests/reference/Layout.h"
#include "tests/reference/Resize.h"
#include "tests/reference/Scale.h"

namespace arm_compute::test
{
namespace
{
Array compute_deconvolution(const Array &input, const Array &weights, const Array &biases,
                            const reference::DeconvolutionAxis &y, const reference::DeconvolutionAxis &x)
{
    const reference::NdArray filters = to_nd_array(reference::permute(weights, {0, 1, 3, 2}), 4);
    return from_nd_array(
        reference::deconvolve(to_nd_array(input, 4), filters, to_nd_array(biases, 1), 1, y, x));
}
} // namespace

BACKEND_TEST_CASE("the convolutions that are named for a method pass on all their arguments",
                  "[catalogue][images]")
{
    const SlidingWindow       base = same_padding(3);
    const SlidingWindow       dilated{.x = {.kernel = 3, .stride = 2, .pad_before = 1, .dilation = 2}};
    const ActivationLayerInfo activation = to_info(relu);
    for (const DataLayout layout : both_layouts)
    {
        const auto check_as =
            [&](const char *name, const SlidingWindow &window, int groups, const FunctionCall &call)
        {
            TestCase test_case = make_test_case<TestType>(
                ConvolutionCase{{9, 8, 4, 2}, 6, window, groups, true, relu}, layout);
            test_case.name = name;
            test_case.call = call;
            check(test_case, {.leaves_outputs_empty = true, .prepares = true});
            check_rejected(with_operand_shape(test_case, 2, {5}), "biases");
        };
        check_as("DirectConvolutionLayer", base, 1,
                 CALL_OF(DirectConvolutionLayer, 4)(to_info(base), activation));
        check_as("WinogradConvolutionLayer", base, 1,
                 CALL_OF(WinogradConvolutionLayer, 4)(to_info(base), activation));
        // The ninth parameter is enable_fast_math in ACL's NE class, and num_groups in its CL class.
        const auto call_gemm_convolution = [&](auto... last_arguments)
        {
            return CALL_OF(GEMMConvolutionLayer, 4)(to_info(dilated), WeightsInfo(), get_dilation(dilated),
                                                    activation, last_arguments...);
        };
        if constexpr (std::is_same_v<TestType, Cpu>)
        {
            check_as("GEMMConvolutionLayer", dilated, 2, call_gemm_convolution(false, 2));
        }
        else
        {
            check_as("GEMMConvolutionLayer", dilated, 2, call_gemm_convolution(2));
        }
        check_as("GEMMConv2d", dilated, 2,
                 CALL_OF(GEMMConv2d,
                         4)(Conv2dInfo(to_info(dilated), get_dilation(dilated), activation, false, 2)));
    }
}

BACKEND_TEST_CASE("DeconvolutionLayer scatters each pixel, and crops the padding", "[catalogue][images]")
{
    const auto deconvolve_inputs = [](const Arrays &in)
    { return compute_deconvolution(in[0], in[1], in[2], {3, 1, 0, 10}, {2, 1, 1, 10}); };
    for (const DataLayout layout : both_layouts)
    {
        const PadStrideInfo window(2, 3, 1, 0, 0, 1, DimensionRoundingType::FLOOR);
        const TypedCase     params{"DeconvolutionLayer",
                                   {{5, 4, 3, 2}, {3, 2, 3, 6}, {6}},
                                   deconvolve_inputs,
                                   CALL_OF(DeconvolutionLayer, 4)(window, WeightsInfo()),
                                   layout};
        const auto          make_case_in = [&](DataType type)
        {
            TestCase test_case           = make_typed_case(params, type);
            test_case.operands[2].layout = DataLayout::NCHW;
            return test_case;
        };
        check(make_case_in(DataType::F32), {.leaves_outputs_empty = true, .prepares = true});
        check_rejected(make_case_in(DataType::S16), "input is S16");
        // On OpenCL each further variant is another program, which takes seconds to build.
        if (std::is_same_v<TestType, Cpu>)
        {
            check_storage_variants(make_case_in(DataType::F32));
            check_storage_variants(make_case_in(DataType::F16));
        }
        if (std::is_same_v<TestType, Cpu> || layout == DataLayout::NHWC)
        {
            check(make_case_in(DataType::F16), {.prepares = true});
        }
    }
}

BACKEND_TEST_CASE("a quantized deconvolution is exact on random shapes, also where no tap reaches",
                  "[catalogue][images][dots]")
{
    Random random;
    for (int iteration = 0; iteration < 40; ++iteration)
    {
        const Shape image{random.uniform_int(2, 7), random.uniform_int(2, 5),
                          iteration == 0 ? 1100 : random.uniform_int(1, 21), random.uniform_int(1, 2)};
        const Shape kernel{random.uniform_int(1, 5), random.uniform_int(1, 4), image[2],
                           random.uniform_int(1, 19)};
        const int   stride_x          = random.uniform_int(1, 3);
        const int   stride_y          = random.uniform_int(1, 3);
        const int   left              = random.uniform_int(0, kernel[0] - 1);
        const int   bottom            = random.uniform_int(0, kernel[1] - 1);
        const auto  deconvolve_inputs = [=](const Arrays &in)
        {
            return compute_deconvolution(in[0], in[1], in[2],
                                         {stride_y, 1, 0, (image[1] - 1) * stride_y + kernel[1] - bottom},
                                         {stride_x, 1, left, (image[0] - 1) * stride_x + kernel[0] - left});
        };
        const PadStrideInfo window(stride_x, stride_y, left, 0, 0, bottom, DimensionRoundingType::FLOOR);
        TestCase real = make_typed_case({join_text("DeconvolutionLayer", stride_x, stride_y, left, bottom),
                                         {image, kernel, {kernel[3]}},
                                         deconvolve_inputs,
                                         CALL_OF(DeconvolutionLayer, 4)(window, WeightsInfo()),
                                         random.choose(both_layouts)},
                                        DataType::F32);
        real.operands[2].layout = DataLayout::NCHW;

        const TestCase test_case =
            quantize_gemm_case(real, real, {}, random.choose(all_quantized_types), reference::channel_axis);
        check(test_case, {.storage  = random.choose(std::array{Storage::SubTensor, Storage::AfterGuardPage,
                                                               Storage::BeforeGuardPage}),
                          .prepares = random.uniform_bool()});
    }
}

TEST_CASE("the CPU packs a deconvolution's weights that span several K blocks", "[catalogue][images]")
{
    constexpr int channels          = 600;
    const auto    deconvolve_inputs = [](const Arrays &in)
    { return compute_deconvolution(in[0], in[1], in[2], {2, 1, 0, 5}, {2, 1, 0, 5}); };
    const TestCase test_case =
        make_typed_case({"DeconvolutionLayer",
                         {{2, 2, channels}, {3, 3, channels, 5}, {5}},
                         deconvolve_inputs,
                         make_call<Cpu, NEDeconvolutionLayer, 4>(PadStrideInfo(2, 2), WeightsInfo())},
                        DataType::F32);
    check(test_case, {.prepares = true});
}

BACKEND_TEST_CASE("Scale takes images of unquantized integers", "[catalogue][images]")
{
    for (const DataLayout layout : both_layouts)
    {
        for (const InterpolationPolicy policy :
             {InterpolationPolicy::NEAREST_NEIGHBOR, InterpolationPolicy::BILINEAR})
        {
            // Doubling has weights that every type holds exactly.
            const auto doubled = [policy](const Arrays &in)
            { return reference::scale(in[0], 10, 8, {.interpolation = policy}); };
            const TypedCase params{"Scale", {{5, 4, 3, 2}},
                                   doubled, CALL_OF(Scale, 2)(ScaleKernelInfo(policy, BorderMode::REPLICATE)),
                                   layout,  DataType::UNKNOWN,
                                   -200,    300};
            for (const DataType type : {DataType::U8, DataType::S8, DataType::S16})
            {
                TestCase test_case       = make_typed_case(params, type);
                test_case.infers_outputs = false;
                check_storage_variants(test_case);
            }
        }
    }
}
} // namespace arm_compute::test
