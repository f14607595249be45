// The integer operators on what only a graph gives them: any strides, broadcasts, scalars, empty inputs, and
// zero points and scales that are operands.
#include "src/core/operators/QuantizedGemm.h"
#include "src/core/operators/QuantizedOps.h"
#include "tests/fixtures/operators/ArrayConversion.h"
#include "tests/fixtures/operators/OperatorChecks.h"
#include "tests/reference/MatMul.h"
#include "tests/reference/NdElementwise.h"
#include "tests/reference/Pooling.h"
#include "tests/reference/Quantized.h"
#include "tests/support/Catch.h"

#include <cmath>

namespace arm_compute::test
{
namespace
{
using enum DataType;

constexpr std::array eight_bit_types{U8, S8};

NdArray generate_8bit_array(Random &random, DataType type, const NdShape &shape)
{
    return type == U8 ? generate_array(random, U8, shape, 0, UINT8_MAX)
                      : generate_array(random, S8, shape, INT8_MIN, INT8_MAX);
}

/// Applies `operation`, rounded to float or wrapped to 32 bits. `rhs` broadcasts to `lhs`; if it is absent,
/// the result is `lhs`.
template <typename Operation>
NdArray apply_rounded(DataType type, const NdArray &lhs, const Operation &operation, const NdArray &rhs)
{
    const auto element = [&](const NdShape &coords) -> Scalar
    {
        const Scalar exact = rhs.is_present() ? operation(lhs[coords], rhs[coords]) : lhs[coords];
        return type == F32 ? static_cast<float>(exact)
                           : reference::wrap(S32, static_cast<std::int64_t>(exact));
    };
    return reference::generate_nd(type, lhs.shape, element);
}

NdArray subtract_zero_points(const NdArray &integers, const NdArray &zero_points)
{
    return apply_rounded(S32, integers, std::minus(), zero_points);
}

NdArray multiply_by_scales(const NdArray &integers, const NdArray &multipliers)
{
    return apply_rounded(F32, reference::cast(integers, F32), std::multiplies(), multipliers);
}

NdArray quantize_scaled_array(const NdArray &scaled_values, DataType type, const NdArray &zero_points,
                              const ops::IntegerRange &bounds = {})
{
    const std::pair limits  = reference::get_type_range(type);
    const auto      element = [&](const NdShape &coords)
    {
        const reference::QuantParams quant_params{
            1, zero_points.is_present() ? static_cast<int>(zero_points[coords]) : 0,
            std::max<double>(static_cast<double>(limits.first), bounds.min),
            std::min<double>(static_cast<double>(limits.second), bounds.max)};
        return quant_params.quantize_scaled(
            std::clamp(static_cast<double>(scaled_values[coords]), -0x1p22, 0x1p22));
    };
    return reference::generate_nd(type, scaled_values.shape, element);
}

NdArray quantize_scaled_array(const NdArray &scaled_values, const ops::Rounding &rounding)
{
    return quantize_scaled_array(scaled_values, rounding.type, make_scalar(S32, rounding.zero_point),
                                 rounding.bounds);
}

/// A vector that broadcasts along the axis which has `later_axes` after it.
NdArray append_unit_axes(NdArray vector, int later_axes)
{
    vector.shape.insert(vector.shape.end(), later_axes, 1);
    return vector;
}

/// The output channels of a GEMM or convolution: their count, and the number of axes after them.
struct Channels
{
    std::int64_t count;
    int          later_weight_axes = 0;
    int          later_output_axes = 0;
};

/// Checks each output type on random operands. `accumulate` takes the operands minus their zero points.
template <typename FloatOp, typename Accumulate>
void check_quantized_gemm(Random &random, FloatOp float_op, const NdShape &input_shape,
                          const NdShape &weight_shape, Channels channels, const Accumulate &accumulate)
{
    const auto maybe_omit = [&](const NdArray &array)
    { return random.uniform_int(0, 3) > 0 ? array : NdArray(); };
    const auto choose_parameter_shape = [&]
    { return random.uniform_bool() ? NdShape{channels.count} : NdShape(); };
    const auto by_channel = [&](const NdArray &vector)
    { return append_unit_axes(vector, channels.later_output_axes); };

    const NdArray input   = generate_8bit_array(random, random.choose(eight_bit_types), input_shape);
    const NdArray weights = generate_8bit_array(random, random.choose(eight_bit_types), weight_shape);
    const NdArray input_zero_point = maybe_omit(generate_8bit_array(random, input.type, {}));
    const NdArray weight_zero_points =
        maybe_omit(generate_8bit_array(random, weights.type, choose_parameter_shape()));
    const NdArray accumulators = accumulate(
        subtract_zero_points(input, input_zero_point),
        subtract_zero_points(weights, append_unit_axes(weight_zero_points, channels.later_weight_axes)));
    // A vector on the right leaves the output with no axis for its one channel.
    const auto add_biases = [&](DataType type, const NdArray &array, const NdArray &biases)
    {
        return apply_rounded(type, array, std::plus(),
                             biases.values.size() == 1 ? make_scalar(type, biases.values[0])
                                                       : by_channel(biases));
    };
    const auto check = [&](DataType type, const ops::IntegerRange &bounds, const NdArray &biases,
                           const NdArray &multipliers, const NdArray &output_zero_point,
                           const NdArray &expected)
    {
        CAPTURE(type);
        check_operator(
            ops::QuantizedGemm<FloatOp>{float_op, type, bounds, true},
            {input, weights, biases, input_zero_point, weight_zero_points, multipliers, output_zero_point},
            {expected}, no_tolerance);
    };

    const NdArray wrapping = reference::generate_nd(S32, {channels.count}, [](const NdShape &coords)
                                                    { return coords[0] % 2 == 0 ? INT32_MAX : INT32_MIN; });
    check(S32, {}, wrapping, {}, {}, add_biases(S32, accumulators, wrapping));

    const NdArray biases = maybe_omit(generate_array(random, S32, {channels.count}, -9000, 9000));
    const NdArray multipliers =
        generate_array(random, F32, channels.count > 1 ? choose_parameter_shape() : NdShape(), 0.0005, 0.004);
    const NdArray scaled_values =
        multiply_by_scales(add_biases(S32, accumulators, biases), by_channel(multipliers));
    const NdArray output_zero_point = generate_array(random, random.choose(eight_bit_types), {}, 0, 99);
    check(UNKNOWN, {-100, 200}, biases, multipliers, output_zero_point,
          quantize_scaled_array(scaled_values, output_zero_point.type, output_zero_point, {-100, 200}));
    check(F32, {}, biases, multipliers, {}, scaled_values);

    const NdArray float_biases = generate_array(random, F32, {channels.count});
    float_op.activation        = {ActivationFunction::RELU};
    check(F32, {}, float_biases, multipliers, {},
          apply_rounded(
              F32, add_biases(F32, multiply_by_scales(accumulators, by_channel(multipliers)), float_biases),
              std::ranges::max, make_scalar(F32, 0)));
}

/// Pads by half of a square kernel.
ops::SlidingWindow make_same_window(int kernel, int stride)
{
    ops::SlidingWindow window;
    window.x = window.y = {.stride = stride, .pad_before = kernel / 2, .pad_after = kernel / 2};
    return window;
}

template <typename Convolve>
auto make_convolution_reference(const Convolve &convolve, int kernel, int stride)
{
    return [=](const NdArray &input, const NdArray &weights)
    {
        return from_image(
            convolve(to_image(input), to_image(weights), {}, {{kernel, stride, kernel / 2, kernel / 2}}));
    };
}
} // namespace

TEST_CASE("an integer MatMul broadcasts batches, and takes vectors and any K",
          "[operators][matrix][quantized]")
{
    const std::vector<std::array<NdShape, 2>> shapes{
        {{{7, 19}, {19, 35}}}, {{{4, 5}, {2, 3, 5, 17}}}, {{{2, 1, 8, 6}, {3, 6, 4}}},
        {{{5}, {2, 5, 3}}},    {{{2, 3, 5}, {5}}},        {{{600}, {600}}},
        {{{3, 0}, {0, 4}}},    {{{131, 9}, {9, 133}}},    {{{2, 4201}, {4201, 7}}}};
    Random random;
    for (const auto &[lhs, rhs] : shapes)
    {
        CAPTURE(lhs, rhs);
        check_quantized_gemm(random, ops::MatMul(), lhs, rhs, {rhs.size() > 1 ? rhs.back() : 1},
                             reference::matmul);
    }
}

TEST_CASE("each group of an integer convolution has its own zero points, biases and multipliers",
          "[operators][convolution][quantized]")
{
    const DataLayout layout = GENERATE(DataLayout::NCHW, DataLayout::NHWC);
    Random           random(layout == DataLayout::NCHW ? 1 : 2);
    for (const auto &[kernel, stride, groups] :
         {std::tuple(1, 1, 3), std::tuple(3, 2, 1), std::tuple(3, 1, 2), std::tuple(2, 1, 6)})
    {
        CAPTURE(layout, kernel, stride, groups);
        check_quantized_gemm(random, ops::Convolution{make_same_window(kernel, stride), groups, {}, layout},
                             {2, 12, 5, 6}, {18, 12 / groups, kernel, kernel}, {18, 3, 2},
                             make_convolution_reference(reference::convolve, kernel, stride));
    }
}

TEST_CASE("integer depthwise windows are exact on whole vectors of channels, and on every remainder",
          "[operators][quantized]")
{
    const DataLayout layout   = GENERATE(DataLayout::NCHW, DataLayout::NHWC);
    const int        channels = GENERATE(range(1, 9));
    Random           random(channels);
    for (const auto &[kernel, stride, multiplier] :
         {std::tuple(3, 1, 1), std::tuple(3, 2, 1), std::tuple(5, 1, 1), std::tuple(5, 2, 1),
          std::tuple(2, 1, 1), std::tuple(3, 1, 3)})
    {
        CAPTURE(layout, channels, kernel, stride, multiplier);
        const int filters = channels * multiplier;
        check_quantized_gemm(
            random, ops::DepthwiseConvolution{make_same_window(kernel, stride), multiplier, {}, layout},
            {2, channels, 9, 3}, {filters, kernel, kernel}, {filters, 2, 2},
            make_convolution_reference(reference::convolve_depthwise, kernel, stride));
    }
}

TEST_CASE("quantizing and dequantizing take scales and zero points along any axis", "[operators][quantized]")
{
    const DataType type = GENERATE(U8, S8, S32);
    Random         random;
    for (const auto &[shape, axis] :
         std::vector<std::pair<NdShape, int>>{{{}, 1}, {{3, 5, 9}, 0}, {{3, 5, 9}, 1}, {{3, 5, 9}, -1}})
    {
        CAPTURE(type, shape, axis);
        const int trailing_axis_count =
            shape.empty() || axis < 0 ? 0 : static_cast<int>(shape.size()) - 1 - axis;
        const NdShape count  = shape.empty() ? NdShape() : NdShape{shape.rbegin()[trailing_axis_count]};
        const NdArray scales = generate_array(random, F32, count, 0.004, 0.02);
        for (const NdArray &zero_points : {NdArray(), generate_array(random, type, {}, -9, 99),
                                           generate_array(random, type, count, -9, 99)})
        {
            const NdArray dequantized_values = generate_array(random, F32, shape, -2, 2);
            const NdArray integers =
                quantize_scaled_array(apply_rounded(F32, dequantized_values, std::divides(),
                                                    append_unit_axes(scales, trailing_axis_count)),
                                      type, append_unit_axes(zero_points, trailing_axis_count));
            check_operator(ops::Quantize{zero_points.is_present() ? UNKNOWN : type, axis},
                           {dequantized_values, scales, zero_points}, {integers});
            check_operator(
                ops::Dequantize{axis}, {integers, scales, zero_points},
                {multiply_by_scales(
                    subtract_zero_points(integers, append_unit_axes(zero_points, trailing_axis_count)),
                    append_unit_axes(scales, trailing_axis_count))},
                no_tolerance);
        }
    }
}

TEST_CASE("quantizing divides exactly beside a tie, at any magnitude", "[operators][quantized]")
{
    const NdArray scale    = make_scalar(F32, GENERATE(0.0131F, 3.0F, 7e-38F, 1e33F));
    const auto    near_tie = [&](const NdShape &coords) -> Scalar
    {
        const auto tie = static_cast<float>((coords[0] - 499.5) * scale.values[0]);
        return coords[1] == 0 ? tie : std::nextafter(tie, coords[1] == 1 ? INFINITY : -INFINITY);
    };
    NdArray dequantized_values = reference::generate_nd(F32, {1000, 3}, near_tie);
    std::ranges::copy(std::array{NAN, INFINITY, -INFINITY, 3e38F}, dequantized_values.values.begin());
    check_operator(
        ops::Quantize{S32}, {dequantized_values, scale, {}},
        {quantize_scaled_array(apply_rounded(F32, dequantized_values, std::divides(), scale), S32, {})});
}

TEST_CASE("dynamic quantization spans 0 and the input's range, without NaN", "[operators][quantized]")
{
    Random  random;
    NdArray large        = generate_array(random, F32, {3, 7001}, -1, 3);
    large.values.front() = NAN;
    large.values[10'000] = -2.5;
    large.values.back()  = 3.25;
    for (const NdArray &input : {large, generate_array(random, F32, {37}, 1, 2),
                                 generate_array(random, F32, {2, 9}, -5, -4), make_scalar(F32, 0.3F),
                                 generate_array(random, F32, {5}, 0, 0), generate_array(random, F32, {2, 0})})
    {
        CAPTURE(input.shape);
        float min_value = 0;
        float max_value = 0;
        for (const Scalar value : input.values)
        {
            min_value = std::fmin(min_value, static_cast<float>(value));
            max_value = std::fmax(max_value, static_cast<float>(value));
        }
        const float   step  = max_value > min_value ? (max_value - min_value) / UINT8_MAX : 1;
        const NdArray scale = make_scalar(F32, step);
        const NdArray zero  = quantize_scaled_array(make_scalar(F32, -min_value / step), U8, {});
        check_operator(
            ops::DynamicQuantize(), {input},
            {quantize_scaled_array(apply_rounded(F32, input, std::divides(), scale), U8, zero), scale, zero},
            no_tolerance);
    }
}

TEST_CASE("tables and integer arithmetic take any strides, broadcasts and scalars", "[operators][quantized]")
{
    const DataType   type  = GENERATE(from_range(eight_bit_types));
    const DataType   other = GENERATE(from_range(eight_bit_types));
    Random           random;
    ops::LookupTable lookup{.type = U8};
    std::ranges::generate(lookup.table, [&] { return random.uniform_int(0, UINT8_MAX); });
    for (const auto &[full_shape, broadcast_shape] : std::vector<std::array<NdShape, 2>>{
             {{{3, 5, 21}, {3, 5, 21}}}, {{{3, 5, 21}, {5, 1}}}, {{{7, 8}, {}}}, {{{}, {}}}})
    {
        CAPTURE(type, other, full_shape, broadcast_shape);
        const NdArray x = generate_8bit_array(random, type, full_shape);
        const NdArray y = generate_8bit_array(random, other, broadcast_shape);
        check_operator(
            lookup, {x},
            {reference::generate_nd(
                U8, full_shape, [&](const NdShape &coords)
                { return lookup.table[static_cast<std::uint8_t>(static_cast<int>(x[coords]))]; })});

        // Tenths put many sums beside a tie, where a fused product would round to the other side.
        const ops::Rounding rounding{other, 11, {-120, 250}};
        const NdArray       lhs         = subtract_zero_points(x, make_scalar(S32, 60));
        const NdArray       rhs         = subtract_zero_points(y, make_scalar(S32, 7));
        const NdArray       accumulated = quantize_scaled_array(
            apply_rounded(F32, multiply_by_scales(lhs, make_scalar(F32, 0.7F)), std::plus(),
                          multiply_by_scales(rhs, make_scalar(F32, -0.3F))),
            rounding);
        check_operator(
            ops::QuantizedBinary{ops::QuantizedBinary::Formula::Sum, {60, 7}, {0.7F, -0.3F}, rounding},
            {x, y}, {accumulated});
        check_operator(
            ops::QuantizedBinary{ops::QuantizedBinary::Formula::Sum, {7, 60}, {-0.3F, 0.7F}, rounding},
            {y, x}, {accumulated});
        check_operator(
            ops::QuantizedBinary{ops::QuantizedBinary::Formula::Product, {60, 7}, {0, 0.01F}, rounding},
            {x, y},
            {quantize_scaled_array(
                multiply_by_scales(apply_rounded(S32, lhs, std::multiplies(), rhs), make_scalar(F32, 0.01F)),
                rounding)});
    }
}

TEST_CASE("integer pooling takes dilated windows, and those that hold only padding",
          "[operators][pooling][quantized]")
{
    const DataLayout  layout = GENERATE(DataLayout::NCHW, DataLayout::NHWC);
    const PoolingType type   = GENERATE(PoolingType::MAX, PoolingType::AVG);
    Random            random;
    // A mean over a power of two is exact in the reference.
    for (const int kernel : {2, 8})
    {
        CAPTURE(layout, type, kernel);
        ops::QuantizedPooling pooling{{}, {-5, 0.5F, {U8, 90, {3, 255}}}};
        pooling.float_op.type     = type;
        pooling.float_op.kernel   = {kernel, kernel};
        pooling.float_op.window.x = pooling.float_op.window.y = {.stride = 3, .dilation = 2, .pad_before = 3};
        pooling.float_op.layout                               = layout;
        const NdArray input  = generate_8bit_array(random, S8, {1, 5, 18, 21});
        const NdArray pooled = from_image(reference::pool(
            to_image(subtract_zero_points(input, make_scalar(S32, -5))), {type, {{kernel, 3, 3, 0, 2}}}));
        check_operator(pooling, {input},
                       {quantize_scaled_array(multiply_by_scales(pooled, make_scalar(F32, 0.5)),
                                              pooling.requant_params.rounding)});
    }
}

TEST_CASE("an integer softmax runs along any axis, under any strides", "[operators][quantized]")
{
    const int             axis = GENERATE(0, 1, 2);
    const float           beta = GENERATE(1.0F, -1.0F);
    ops::QuantizedSoftmax softmax{
        .is_reversed = beta < 0, .axis = axis, .multiplier = 256, .rounding = {S8, -128}};
    std::ranges::generate(softmax.terms, [distance = 0]() mutable
                          { return std::llrint(0x1p31 * std::exp(-distance++ / 16.0)); });
    Random random;
    for (const DataType type : eight_bit_types)
    {
        CAPTURE(axis, beta, type);
        const NdArray input = generate_8bit_array(random, type, {3, 1, 70});
        check_operator(softmax, {input},
                       {quantize_scaled_array(from_image(reference::compute_scaled_softmax(
                                                  to_image(input), 2 - axis, 1.0F / 16, beta, 1.0F / 256)),
                                              softmax.rounding)});
    }
}
} // namespace arm_compute::test
