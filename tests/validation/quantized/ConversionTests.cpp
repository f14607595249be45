// The functions that only quantized tensors have.
#include "arm_compute/core/utils/quantization/AsymmHelpers.h"
#include "tests/fixtures/Backends.h"
#include "tests/fixtures/Checks.h"
#include "tests/fixtures/functions/Quantized.h"
#include "tests/reference/MatMul.h"
#include "tests/support/AllocationTracker.h"

namespace arm_compute::test
{
namespace
{
using enum DataType;
using reference::Index;

constexpr std::array quantized_types{QASYMM8, QASYMM8_SIGNED, QSYMM8, QSYMM8_PER_CHANNEL, QASYMM16, QSYMM16};

TestArgument with_quantized_type(TestArgument operand, DataType type, int channels)
{
    quantize(operand, type, 0.0131F, type == QASYMM8 || type == QASYMM8_SIGNED || type == QASYMM16 ? -19 : 0);
    if (type == QSYMM8_PER_CHANNEL)
    {
        const std::vector<double> scales = Random().generate_floats({channels}, 0.005, 0.02).values();
        operand.quantization             = std::vector<float>(scales.begin(), scales.end());
    }
    return operand;
}

template <typename Backend>
TestCase make_quantization_case(const TestArgument &src, const TestArgument &dst)
{
    const auto expected = [dst](const Arrays &in)
    {
        const auto element = [&](const Index &index)
        {
            const reference::QuantParams quant_params = get_quant_params(dst, index[reference::channel_axis]);
            return quant_params.quantize_scaled(static_cast<float>(in[0][index]) / quant_params.scale);
        };
        return Arrays{reference::generate(in[0].shape(), element)};
    };
    return compute_expected({"QuantizationLayer ",
                             {src, dst},
                             expected,
                             make_call<Backend, typename Backend::QuantizationLayer, 2>(),
                             true});
}

Arrays apply_stage_and_clamp(const Array &accumulators, const Array &bias,
                             const GEMMLowpOutputStageInfo &stage, const TestArgument &dst)
{
    const reference::QuantParams range   = get_quant_params(dst);
    const auto                   element = [&](const Index &index)
    {
        const double value = reference::apply_output_stage(
            static_cast<std::int32_t>(accumulators[index] + bias.value_or(index[0], 0)), stage, index[0]);
        return std::clamp(std::clamp<double>(value, stage.gemmlowp_min_bound, stage.gemmlowp_max_bound),
                          range.lowest, range.highest);
    };
    return {reference::generate(accumulators.shape(), element)};
}

/// For sums of up to about 100,000.
std::vector<GEMMLowpOutputStageInfo> make_output_stages(int columns)
{
    using enum GEMMLowpOutputStageType;
    GEMMLowpOutputStageInfo by_column{
        .type = QUANTIZE_DOWN_FIXEDPOINT, .gemmlowp_offset = -3, .is_quantized_per_channel = true};
    Random random;
    for (int column = 0; column < columns; ++column)
    {
        by_column.gemmlowp_multipliers.push_back(random.uniform_int(1 << 20, INT32_MAX));
        by_column.gemmlowp_shifts.push_back(random.uniform_int(-3, 12));
    }
    return {{QUANTIZE_DOWN, 700, 3, 11},
            {QUANTIZE_DOWN_FIXEDPOINT, 10, 1518500250, 9, 2, 100},
            {QUANTIZE_DOWN_FIXEDPOINT, 0, 1 << 30, 1},
            {QUANTIZE_DOWN_FIXEDPOINT, 0, INT32_MAX, -31},
            {.type = QUANTIZE_DOWN_FLOAT, .gemmlowp_offset = 5, .gemmlowp_real_multiplier = 0.00125F},
            by_column};
}
} // namespace

BACKEND_TEST_CASE("quantizing takes ties to even and saturates, at every length", "[quantized]")
{
    const std::array params{0.5, 1.5, 2.5, -1.5, 2.7, 300.0, -HUGE_VAL, 1e30, std::nan("")};
    const std::array expected_value{0, 2, 2, -2, 3, 127, -128, 127, 0};
    const int        length = GENERATE(range(1, 68));
    TestArgument     dst    = output();
    quantize(dst, QASYMM8_SIGNED, 1, 0);
    const TestCase test_case = make_quantization_case<TestType>(
        input(reference::generate({length},
                                  [&](const Index &index) { return params[index[0] % params.size()]; })),
        dst);
    CHECK(test_case.operands[1].values.values().back() ==
          expected_value[(length - 1) % expected_value.size()]);
    check(test_case, {.storage = Storage::BeforeGuardPage});
}

BACKEND_TEST_CASE("quantizing and dequantizing are exact for every type", "[quantized]")
{
    const DataLayout   layout = GENERATE(from_range(both_layouts));
    const DataType     type   = GENERATE(from_range(quantized_types));
    const DataType     floats = GENERATE(F32, F16);
    const Shape        shape{35, 3, 37, 2};
    const TestArgument dequantized_values =
        input(Random().generate_floats(shape, type == QASYMM16 || type == QSYMM16 ? -500 : -2,
                                       type == QASYMM16 ? 500 : 2),
              layout, floats);
    const TestArgument src         = with_quantized_type(dequantized_values, type, shape[2]);
    const auto         dequantized = [src, floats](const Arrays &in)
    {
        const auto element = [&](const Index &index)
        {
            const reference::QuantParams quant_params = get_quant_params(src, index[reference::channel_axis]);
            const float real = static_cast<float>(in[0][index] - quant_params.offset) * quant_params.scale;
            return floats == F16 ? static_cast<float>(half(real)) : real;
        };
        return Arrays{reference::generate(in[0].shape(), element)};
    };
    for (const Storage storage : {Storage::BeforeGuardPage, Storage::SubTensor})
    {
        check(make_quantization_case<TestType>(dequantized_values,
                                               with_quantized_type(output(layout), type, shape[2])),
              {.storage = storage});
        check(compute_expected({"DequantizationLayer ",
                                {src, output(layout, floats)},
                                dequantized,
                                make_call<TestType, typename TestType::DequantizationLayer, 2>(),
                                true}),
              {.storage = storage});
    }
}

BACKEND_TEST_CASE("QuantizationLayer changes a tensor's quantization, and needs that of its output",
                  "[quantized]")
{
    TestCase test_case =
        quantize_activation_case(make_test_case<TestType>(ActivationCase{Array({300, 2}), {}}), {}, QASYMM8);
    test_case.name = "QuantizationLayer ";
    test_case.call = make_call<TestType, typename TestType::QuantizationLayer, 2>();
    check(test_case);

    FunctionRunner runner(test_case, {.leaves_outputs_empty = true});
    CHECK_THAT(runner.validate().error_description(), contains_text("the output needs a quantized type"));
}

BACKEND_TEST_CASE("each output stage is exact", "[quantized]")
{
    const DataType type = GENERATE(QASYMM8, QASYMM8_SIGNED, QSYMM16);
    const Shape    shape{35, 7};
    Random         random;
    for (const GEMMLowpOutputStageInfo &stage : make_output_stages(shape[0]))
    {
        const TestArgument dst          = with_quantized_type(output(), type, 1);
        Array              accumulators = random.generate_integers(shape, -100'000, 100'000);
        std::ranges::copy(std::array{1, 2, 3, 6, -1, -2, -3, -6, 0, INT32_MAX - 2000, INT32_MIN + 2000},
                          accumulators.values().begin());
        check(compute_expected(
                  {join_text("GEMMLowpOutputStage", stage.type, stage.gemmlowp_shift),
                   {input(accumulators, DataLayout::NCHW, S32),
                    input(type == QASYMM8 ? random.generate_integers({shape[0]}, -900, 900) : Array(),
                          DataLayout::NCHW, S32),
                    dst},
                   [=](const Arrays &in) { return apply_stage_and_clamp(in[0], in[1], stage, dst); },
                   make_call<TestType, typename TestType::GEMMLowpOutputStage, 3>(stage),
                   true}),
              {.storage = Storage::Padded});
    }
}

BACKEND_TEST_CASE("GEMMLowp adds its offsets, and gives accumulators, floats or an output stage's integers",
                  "[quantized]")
{
    const DataType lhs     = GENERATE(from_range(asymmetric_types));
    const DataType rhs     = GENERATE(from_range(asymmetric_types));
    const int      columns = 35;
    TestArgument   a       = input(Array({77, 13, 2}));
    TestArgument   b       = weights(Array({columns, 77}));
    quantize(a, lhs, 0.25F, 0);
    quantize(b, rhs, 0.5F, 1);
    a.quantization          = {0.25F, lhs == QASYMM8 ? -120 : 200};
    b.quantization          = {0.5F, rhs == QASYMM8 ? -131 : 3};
    const TestArgument bias = input(Random().generate_integers({columns}, -900, 900), DataLayout::NCHW, S32);

    const auto check_gemmlowp = [&](const GEMMLowpOutputStageInfo &stage, const TestArgument &dst,
                                    const std::function<Arrays(const Array &, const Array &)> &finish)
    {
        GEMMInfo info;
        info.set_gemmlowp_output_stage(stage);
        const auto expected = [&](const Arrays &in)
        {
            return finish(
                compute_gemm(reference::subtract_zero_point(in[0], -a.quantization.uniform().offset),
                             reference::subtract_zero_point(in[1], -b.quantization.uniform().offset)),
                in[2]);
        };
        const TestCase test_case =
            compute_expected({join_text("GEMMLowpMatrixMultiplyCore", stage.type),
                              {a, b, bias, dst},
                              expected,
                              make_call<TestType, typename TestType::GEMMLowpMatrixMultiplyCore, 4>(info),
                              true});
        check(test_case, {.prepares = lhs == rhs});
        check_after_requantizing(test_case);
    };
    check_gemmlowp({}, output(DataLayout::NCHW, S32), [](const Array &accumulators, const Array &biases)
                   { return Arrays{combine(accumulators, biases, std::plus())}; });
    check_gemmlowp({}, output(),
                   [](const Array &accumulators, const Array &biases)
                   {
                       return Arrays{combine(accumulators, biases,
                                             [](double sum, double term) { return (sum + term) / 8; })};
                   });
    for (const GEMMLowpOutputStageInfo &stage : make_output_stages(columns))
    {
        const TestArgument dst = with_quantized_type(output(), lhs, 1);
        check_gemmlowp(stage, dst, [&](const Array &accumulators, const Array &biases)
                       { return apply_stage_and_clamp(accumulators, biases, stage, dst); });
    }
}

TEST_CASE("a quantized GEMM follows its row count exactly, and allocates nothing after the first",
          "[quantized]")
{
    constexpr int depth        = 256;
    constexpr int columns      = 512;
    const Array   lhs          = Random(1).generate_integers({depth, 128}, -128, 127);
    const Array   rhs          = Random(2).generate_integers({columns, depth}, -128, 127);
    const Array   accumulators = compute_gemm(lhs, rhs);

    Tensor a;
    Tensor b;
    Tensor product;
    for (const auto &[tensor, values] : {std::pair(&a, &lhs), {&b, &rhs}})
    {
        tensor->allocator()->init(
            TensorInfo(to_tensor_shape(values->shape()), 1, QASYMM8_SIGNED, QuantizationInfo(1)));
        tensor->allocator()->allocate();
        std::ranges::copy(values->values(), reinterpret_cast<std::int8_t *>(tensor->buffer()));
    }
    b.info()->set_are_values_constant(true);
    NEGEMMLowpMatrixMultiplyCore multiply;
    multiply.configure(&a, &b, nullptr, &product);
    product.allocator()->allocate();
    for (const int rows : {128, 1, 1, 37})
    {
        a.info()->set_tensor_shape(TensorShape(depth, rows));
        product.info()->set_tensor_shape(TensorShape(columns, rows));
        std::fill_n(product.buffer(), product.info()->total_size(), 0);
        const std::size_t before = get_heap_allocation_count();
        multiply.run();
        const std::size_t allocations = get_heap_allocation_count() - before;
        CHECK((rows == 128 || allocations == 0));
        CHECK(std::equal(accumulators.values().begin(), accumulators.values().begin() + rows * columns,
                         reinterpret_cast<const std::int32_t *>(product.buffer())));
    }
}

TEST_CASE("the quantization helpers round as they are told, and saturate", "[quantized]")
{
    const QuantizationInfo info(0.5F, 10);
    CHECK(quantize_qasymm8(1.25F, info) == 13);
    CHECK(quantize_qasymm8(1.25F, info.uniform(), RoundingPolicy::TO_NEAREST_EVEN) == 12);
    CHECK(quantize_qasymm8(1.49F, info, RoundingPolicy::TO_ZERO) == 12);
    CHECK(quantize_qasymm8(-100, info) == 0);
    CHECK(quantize_qasymm8_signed(-1.25F, info) == 7);
    CHECK(quantize_qsymm16(1e30F, info) == INT16_MAX);
    CHECK(dequantize_qasymm8(4, info) == -3);
    CHECK(quantization::get_min_max_values_from_quantized_data_type(QASYMM8_SIGNED) == std::pair(-128, 127));
}

TEST_CASE("a fixed-point multiplier stands for its real one exactly", "[quantized]")
{
    std::int32_t multiplier = 0;
    std::int32_t shift      = 0;
    for (const float real : {0.0F, 0.0013F, 0.5F, 0.999F, 1.0F, 77.7F})
    {
        REQUIRE(quantization::calculate_quantized_multiplier(real, &multiplier, &shift));
        CHECK(std::ldexp(multiplier, -31 - shift) == real);
    }
    CHECK_FALSE(quantization::calculate_quantized_multiplier(-1, &multiplier, &shift));
    CHECK_FALSE(quantization::calculate_quantized_multiplier_less_than_one(1.5F, &multiplier, &shift));
    REQUIRE(quantization::calculate_quantized_multiplier_greater_than_one(3, &multiplier, &shift));
    CHECK(std::ldexp(multiplier, shift - 31) == 3);

    GEMMLowpOutputStageInfo stage;
    REQUIRE(quantization::calculate_quantized_multipliers(0.5F, std::vector{0.25F, 0.125F}, 2.0F, stage));
    CHECK(stage.gemmlowp_shifts == std::vector{3, 4});
}
} // namespace arm_compute::test
