// The float functions on quantized tensors.
#include "tests/fixtures/Backends.h"
#include "tests/fixtures/Checks.h"
#include "tests/fixtures/functions/Quantized.h"
#include "tests/reference/MatMul.h"

namespace arm_compute::test
{
namespace
{
constexpr int            test_channel_count = 17;
constexpr QuantizedTypes per_channel        = all_quantized_types[3];
constexpr size_t         weights_index      = 1;
constexpr size_t         bias_index         = 2;

/// Fills one operand with `value`, and recomputes the expected outputs.
TestCase fill_operand(TestCase test_case, size_t operand_index, double value)
{
    std::ranges::fill(test_case.operands[operand_index].values.values(), value);
    return compute_expected(std::move(test_case));
}
} // namespace

BACKEND_TEST_CASE(
    "quantized functions are exact in every type combination, on padded tensors and sub-tensors too",
    "[quantized]")
{
    const DataLayout layout = GENERATE(from_range(both_layouts));
    for (const TestCase &test_case : make_quantized_cases<TestType>(
             test_channel_count, layout, GENERATE(from_range(all_quantized_types))))
    {
        for (const Storage storage :
             {Storage::Dense, Storage::Padded, Storage::PaddedAfterConfigure, Storage::SubTensor})
        {
            CAPTURE(storage);
            check(test_case, {.storage = storage, .prepares = storage == Storage::Padded});
        }
    }
}

BACKEND_TEST_CASE("no quantized function touches the page before or after its buffers",
                  "[quantized][storage]")
{
    // OpenCL's vectors have only four lanes.
    const int channels = GENERATE(range(1, std::is_same_v<TestType, Cpu> ? 68 : 14));
    for (const DataLayout layout : both_layouts)
    {
        for (const TestCase &test_case : make_quantized_cases<TestType>(
                 channels, layout, all_quantized_types[channels % all_quantized_types.size()]))
        {
            check(test_case, {.storage = Storage::AfterGuardPage});
            check(test_case, {.storage = Storage::BeforeGuardPage});
        }
    }
}

BACKEND_TEST_CASE("quantized convolutions are exact on random shapes", "[quantized][dots]")
{
    Random random;
    for (int iteration = 0; iteration < 100; ++iteration)
    {
        const SlidingWindow window = generate_window(random, 3);
        const int           groups = random.choose(std::array{1, 1, 2, 3});
        const DataLayout    layout = random.choose(both_layouts);
        const RunOptions    options{.prepares = random.uniform_bool()};
        check(make_quantized_case<TestType>(
                  ConvolutionCase{generate_image_shape(random, window, groups * random.uniform_int(1, 12)),
                                  groups * random.uniform_int(1, 20), window, groups, random.uniform_bool()},
                  layout, random.choose(all_quantized_types)),
              options);
        check(make_quantized_case<TestType>(
                  DepthwiseCase{generate_image_shape(random, window, random.uniform_int(1, 20)), window,
                                random.choose(std::array{1, 2, 3, 8}), random.uniform_bool(),
                                random.uniform_bool() ? relu : Activation()},
                  layout, random.choose(all_quantized_types)),
              options);
    }
}

BACKEND_TEST_CASE("large quantized convolutions and GEMMs are exact on any thread count",
                  "[quantized][dots][large]")
{
    const DataLayout     layout        = GENERATE(from_range(both_layouts));
    const QuantizedTypes operand_types = all_quantized_types[layout == DataLayout::NHWC ? 0 : 3];
    const auto           check_case    = [&](const auto &params)
    {
        check_on_any_thread_count(make_quantized_case<TestType>(params, layout, operand_types),
                                  {.prepares = true});
    };
    check_case(ConvolutionCase{.input = {7, 7, 2101, 1}, .filters = 70});
    check_case(ConvolutionCase{.input = {5, 3, 261, 2}, .filters = 81, .window = same_padding(3)});
    check_case(ConvolutionCase{.input = {75, 41, 3, 1}, .filters = 24, .window = same_padding(7, 2)});
    check_case(DepthwiseCase{.input = {75, 21, 130, 1}, .window = same_padding(3)});
    check_case(DepthwiseCase{.input = {45, 37, 40, 2}, .window = same_padding(5, 2)});
    check_case(
        DepthwiseCase{.input = {300, 9, 5, 1}, .window = {.x = {3, 1, 90, 90, 90}, .y = {2, 2, 1, 4, 3}}});
    check_case(DepthwiseCase{.input = {300, 4, 5, 1}, .window = {.x = {2, 140}, .y = {}}});
    check_case(FullyConnectedCase{.input = {4099, 1}, .outputs = 300});
}

BACKEND_TEST_CASE("accumulators do not saturate on extreme integers", "[quantized][dots]")
{
    const QuantizedTypes operand_types = GENERATE(from_range(all_quantized_types));
    for (TestCase test_case : make_quantized_weighted_cases<TestType>(64, DataLayout::NHWC, operand_types))
    {
        const reference::QuantParams input   = get_quant_params(test_case.operands[0]);
        const reference::QuantParams weights = get_quant_params(test_case.operands[weights_index]);
        for (const double x : {input.lowest, input.highest})
        {
            for (const double w : {weights.lowest, weights.highest})
            {
                // The bias takes away most of a whole window's sum, so that an error would show in 8 bits.
                const auto depth =
                    static_cast<double>(test_case.operands[weights_index].values.values().size()) /
                    static_cast<double>(test_case.operands[bias_index].values.values().size());
                check(fill_operand(fill_operand(fill_operand(test_case, 0, x), weights_index, w), bias_index,
                                   1000 - depth * (x - input.offset) * (w - weights.offset)));
            }
        }
    }
}

TEST_CASE("quantized 3x3 convolutions with enough tiles for Winograd's method are exact", "[quantized]")
{
    const DataLayout     layout        = GENERATE(from_range(both_layouts));
    const QuantizedTypes operand_types = all_quantized_types[GENERATE(2, 3)];
    for (const ConvolutionCase &params :
         {ConvolutionCase{.input = {15, 11, 64, 2}, .filters = 37, .window = same_padding(3)},
          ConvolutionCase{.input = {37, 26, 38, 1}, .filters = 32, .window = {.x = {3}, .y = {3}}}})
    {
        const TestCase test_case = make_quantized_case<Cpu>(params, layout, operand_types);
        check(test_case, {.storage = Storage::BeforeGuardPage});
        check_on_any_thread_count(test_case, {.storage = Storage::Padded, .prepares = true});
    }
}

TEST_CASE("Winograd's method keeps the largest accumulators of many channels", "[quantized]")
{
    constexpr int  channels  = 254;
    const TestCase test_case = make_quantized_case<Cpu>(
        ConvolutionCase{.input = {14, 14, channels, 1}, .filters = 16, .window = {.x = {3}, .y = {3}}},
        DataLayout::NHWC, per_channel);
    const reference::QuantParams input = get_quant_params(test_case.operands[0]);
    const double                 w     = get_quant_params(test_case.operands[weights_index]).lowest;
    const double                 x     = GENERATE(false, true) ? input.highest : input.lowest;
    check(fill_operand(fill_operand(fill_operand(test_case, 0, x), weights_index, w), bias_index,
                       1000 - 9 * channels * (x - input.offset) * w));
}

BACKEND_TEST_CASE("every activation is exact on quantized tensors, alone and fused", "[quantized]")
{
    const Activation activation = GENERATE(from_range(all_activations));
    const DataType   type       = GENERATE(from_range(asymmetric_types));
    TestCase         unfused    = quantize_activation_case(
        make_test_case<TestType>(ActivationCase{Array({259, 3}), activation}), activation, type);
    std::ranges::generate(unfused.operands[0].values.values(),
                          [next = 0, first = get_quant_params(unfused.operands[0]).lowest]() mutable
                          { return first + next++ % 256; });
    check(compute_expected(unfused));

    const ArithmeticCase sum{.operation = Arithmetic::Add, .lhs = {37, 3}, .activation = activation};
    check(quantize_arithmetic_case(make_test_case<TestType>(sum), sum, type));
    check(make_quantized_case<TestType>(
        DepthwiseCase{.input = {5, 4, 9, 1}, .window = same_padding(3), .activation = activation},
        DataLayout::NHWC, {type, type}));
}

BACKEND_TEST_CASE("a quantized 1x1 depthwise convolution works in place", "[quantized]")
{
    const DataLayout layout = GENERATE(from_range(both_layouts));
    for (const QuantizedTypes &operand_types : std::span(all_quantized_types).first(4))
    {
        // One tensor has one quantization, so the reference is made for that.
        const DepthwiseCase params{.input = {67, 5, test_channel_count, 2}};
        TestCase            test_case          = make_quantized_case<TestType>(params, layout, operand_types);
        test_case.operands.back().quantization = test_case.operands.front().quantization;
        test_case = with_quantized_gemm_reference(test_case, make_test_case<TestType>(params, layout), {},
                                                  reference::channel_axis);
        check(make_in_place(test_case, 3, 0, InPlace::Alias));
        check(make_in_place(test_case, 3, 0, InPlace::NullOutput));
    }
}

BACKEND_TEST_CASE("quantized weights and biases that are not constant are read on every run", "[quantized]")
{
    for (TestCase test_case : make_quantized_weighted_cases<TestType>(
             test_channel_count, GENERATE(from_range(both_layouts)), per_channel))
    {
        const size_t operand_index                    = GENERATE(as<size_t>(), weights_index, bias_index);
        test_case.operands[operand_index].is_constant = false;
        test_case.operands[weights_index + bias_index - operand_index].is_constant = true;
        FunctionRunner runner(test_case, {.prepares = true});
        runner.start();
        runner.run_and_check(test_case);

        const TestCase changed = fill_operand(test_case, operand_index, 21);
        runner.load(changed);
        runner.run_and_check(changed);
    }
}

BACKEND_TEST_CASE("quantization may change between runs, with the weights packed and freed", "[quantized]")
{
    const ConvolutionCase params{
        .input = {6, 5, test_channel_count, 1}, .filters = 9, .window = same_padding(3), .activation = relu};
    const ConvolutionCase base{.input = params.input, .filters = params.filters, .window = params.window};
    TestCase test_case = make_quantized_case<TestType>(params, DataLayout::NHWC, all_quantized_types[0]);
    test_case.operands[weights_index].is_constant = true;
    FunctionRunner runner(test_case, {.prepares = true});
    runner.start();
    runner.run_and_check(test_case);
    runner.operand(weights_index).free();

    TestCase changed = test_case;
    for (const size_t operand_index : {0, 1, 3})
    {
        const UniformQuantizationInfo old            = test_case.operands[operand_index].quantization;
        changed.operands[operand_index].quantization = {old.scale * 1.3F, old.offset + 13, true};
        runner.operand(operand_index)
            .tensor()
            .info()
            ->set_quantization_info(changed.operands[operand_index].quantization);
        runner.run_and_check(with_quantized_gemm_reference(
            changed, make_test_case<TestType>(base, DataLayout::NHWC), relu, reference::channel_axis));
    }
    runner.operand(0).tensor().info()->set_quantization_info({0, 0, true});
    CHECK_THROWS_WITH(runner.function().run(), contains_text("input has a scale of 0"));
}

BACKEND_TEST_CASE("every quantized function reads its input's quantization when it runs", "[quantized]")
{
    for (const TestCase &test_case :
         make_quantized_cases<TestType>(test_channel_count, DataLayout::NHWC, per_channel))
    {
        check_after_requantizing(test_case);
    }
}

TEST_CASE("a function that only moves elements rejects a change of one tensor's quantization", "[quantized]")
{
    Tensor src;
    Tensor dst;
    src.allocator()->init(TensorInfo(TensorShape(2, 3), 1, DataType::QASYMM8, QuantizationInfo(1, 0, true)));
    NEPermute permute;
    permute.configure(&src, &dst, PermutationVector(1, 0));
    src.allocator()->allocate();
    dst.allocator()->allocate();
    src.info()->set_quantization_info({2, 0, true});
    CHECK_THROWS_WITH(permute.run(), contains_text("must be quantized as"));
}

BACKEND_TEST_CASE("quantized pooling and scaling are exact on random shapes", "[quantized]")
{
    Random random;
    for (int iteration = 0; iteration < 100; ++iteration)
    {
        const SlidingWindow window = generate_window(random, 1);
        const Shape         image  = generate_image_shape(random, window, random.uniform_int(1, 20));
        const DataLayout    layout = random.choose(both_layouts);
        const DataType      type   = random.choose(asymmetric_types);
        const Pooling       pooling{random.uniform_bool() ? PoolingType::MAX : PoolingType::AVG, window,
                                    random.uniform_bool()};
        check(quantize_window_case(make_test_case<TestType>(PoolingCase{image, pooling}, layout), type,
                                   random.uniform_bool() ? 1 : 0.75F));

        const bool       aligns = random.uniform_int(0, 3) == 0;
        const Resampling resampling{
            random.choose(std::array{InterpolationPolicy::NEAREST_NEIGHBOR, InterpolationPolicy::BILINEAR,
                                     InterpolationPolicy::AREA}),
            aligns || random.uniform_bool() ? SamplingPolicy::TOP_LEFT : SamplingPolicy::CENTER, aligns,
            random.uniform_bool() ? BorderMode::CONSTANT : BorderMode::REPLICATE};
        check(make_quantized_case<TestType>(
            ScaleCase{image, random.uniform_int(1, 30), random.uniform_int(1, 20), resampling}, layout, type,
            random.uniform_bool() ? 1 : 0.5F));
    }
}

BACKEND_TEST_CASE("large quantized pooling, scaling and softmax are exact on any thread count",
                  "[quantized][large]")
{
    const DataLayout layout = GENERATE(from_range(both_layouts));
    const DataType   type   = DataType::QASYMM8;
    const Shape      image{301, 23, 35, 1};
    check_on_any_thread_count(quantize_window_case(
        make_test_case<TestType>(PoolingCase{image, {PoolingType::MAX, same_padding(3, 2)}}, layout), type,
        1));
    check_on_any_thread_count(quantize_window_case(
        make_test_case<TestType>(
            PoolingCase{.input = image, .pooling = {PoolingType::AVG}, .is_global = true}, layout),
        type, 4));
    check_on_any_thread_count(make_quantized_case<TestType>(
        ScaleCase{image, 411, 9, {.border = BorderMode::CONSTANT}}, layout, type, 1));
    check_on_any_thread_count(quantize_softmax_case(
        make_test_case<TestType>(SoftmaxCase{Array({700, 3}), 0, -0.5F}), 0, -0.5F, type));
}

BACKEND_TEST_CASE("MatMul is correct for floats and exact for quantized tensors", "[quantized][dots][matrix]")
{
    const bool transposes_lhs = GENERATE(false, true);
    const bool transposes_rhs = GENERATE(false, true);
    const auto stored         = [](bool is_transposed, const Array &matrices)
    { return is_transposed ? transpose(matrices) : matrices; };
    Random         random;
    const TestCase test_case = compute_expected({
        .name      = join_text("MatMul", transposes_lhs, transposes_rhs),
        .operands  = {input(stored(transposes_lhs, random.generate_floats({37, 13, 3}))),
                      input(stored(transposes_rhs, random.generate_floats({21, 37, transposes_lhs ? 1 : 3}))),
                      output()},
        .reference = [=](const Arrays &in)
        { return Arrays{compute_gemm(stored(transposes_lhs, in[0]), stored(transposes_rhs, in[1]))}; },
        .call = make_call<TestType, typename TestType::MatMul, 3>(
            MatMulInfo().adj_lhs(transposes_lhs).adj_rhs(transposes_rhs)),
    });
    check(test_case);
    check(to_fp16_case(test_case));
    for (const QuantizedTypes &operand_types : all_quantized_types)
    {
        check(quantize_gemm_case(test_case, test_case, {}, operand_types, 0));
    }
}

BACKEND_TEST_CASE("an inferred output is quantized like the input, and a softmax's in 256ths",
                  "[quantized][configure]")
{
    const auto inferred = [](const TestCase &test_case)
    {
        FunctionRunner runner(test_case, {.leaves_outputs_empty = true});
        runner.configure();
        const ITensorInfo &info = *runner.operand(test_case.operands.size() - 1).tensor().info();
        CHECK(info.data_type() == test_case.operands[0].type);
        return info.quantization_info();
    };
    const TestCase convolution =
        make_quantized_weighted_cases<TestType>(3, DataLayout::NHWC, per_channel).front();
    CHECK(inferred(convolution) == convolution.operands[0].quantization);
    for (const DataType type : asymmetric_types)
    {
        const TestCase softmax =
            quantize_softmax_case(make_test_case<TestType>(SoftmaxCase{Array({5, 2})}), 0, 1, type);
        CHECK(inferred(softmax) == softmax.operands[1].quantization);
    }
}

BACKEND_TEST_CASE("a bad scale, count of scales or type of bias is rejected by name",
                  "[quantized][configure]")
{
    const auto with_quantization =
        [](TestCase test_case, size_t operand_index, const QuantizationInfo &quantization)
    {
        test_case.operands[operand_index].quantization = quantization;
        return test_case;
    };
    for (const TestCase &test_case :
         make_quantized_cases<TestType>(5, DataLayout::NHWC, all_quantized_types[0]))
    {
        for (const float scale : {0.0F, -1.0F, INFINITY, NAN})
        {
            check_rejected(with_quantization(test_case, 0, {scale, 3}),
                           "but a scale must be positive and finite");
            check_rejected(with_quantization(test_case, 1, {scale, 3}),
                           "but a scale must be positive and finite");
        }
        check_rejected(with_quantization(test_case, 0, {}), "has 0 scales");
    }
    for (TestCase test_case : make_quantized_weighted_cases<TestType>(5, DataLayout::NHWC, per_channel))
    {
        check_rejected(with_quantization(test_case, weights_index, {0.1F}),
                       "weights has 1 scales but must have");
        check_rejected(with_quantization(test_case, weights_index, std::vector{0.1F, 0.2F}),
                       "weights has 2 scales but must have");
        test_case.operands[bias_index].type = DataType::F32;
        check_rejected(test_case, "the type of biases is F32 but must be S32");
    }
    check_rejected(
        with_quantization(make_quantized_weighted_cases<TestType>(5, DataLayout::NHWC, per_channel).front(),
                          0, {1, 200}),
        "offset of 200");
    check_rejected(quantize_window_case(make_test_case<TestType>(PoolingCase{{3, 3, 1, 1}, {PoolingType::L2}},
                                                                 DataLayout::NHWC),
                                        DataType::QASYMM8, 1),
                   "L2");
}
} // namespace arm_compute::test
