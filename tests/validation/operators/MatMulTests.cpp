#include "src/core/operators/Attention.h"
#include "src/core/operators/Convolution.h"
#include "src/core/operators/MatMul.h"
#include "src/core/operators/Pooling.h"
#include "tests/fixtures/operators/ArrayConversion.h"
#include "tests/fixtures/operators/OperatorChecks.h"
#include "tests/reference/MatMul.h"
#include "tests/reference/NdElementwise.h"
#include "tests/reference/Pooling.h"
#include "tests/reference/Reduction.h"
#include "tests/support/Catch.h"

#include <cmath>

namespace arm_compute::test
{
namespace
{
using enum DataType;

NdArray add_if_present(const NdArray &lhs, const NdArray &rhs)
{
    return rhs.is_present() ? reference::compute_arithmetic(ops::Arithmetic::Operation::Add, lhs, rhs) : lhs;
}

NdArray scale_if_present(const NdArray &array, Scalar factor)
{
    return array.is_present() ? reference::compute_arithmetic(ops::Arithmetic::Operation::Multiply, array,
                                                              make_scalar(F32, factor))
                              : array;
}
} // namespace

TEST_CASE("MatMul broadcasts batches and addends, and takes vectors", "[operators][matrix]")
{
    const std::vector<std::array<NdShape, 2>> shapes{{{{7, 19}, {19, 35}}},      {{{2, 3, 7, 5}, {5, 9}}},
                                                     {{{4, 5}, {2, 3, 5, 17}}},  {{{2, 1, 8, 5}, {3, 5, 4}}},
                                                     {{{5}, {2, 5, 3}}},         {{{2, 3, 5}, {5}}},
                                                     {{{600}, {600}}},           {{{3, 0}, {0, 4}}},
                                                     {{{2, 40, 520}, {520, 33}}}};
    Random                                    random;
    for (const auto &[lhs, rhs] : shapes)
    {
        CAPTURE(lhs, rhs);
        const NdArray a       = generate_array(random, F32, lhs);
        const NdArray b       = generate_array(random, F32, rhs);
        const NdArray product = reference::matmul(a, b);
        check_operator(ops::MatMul(), {a, b, {}, {}}, {product});

        NdShape broadcast = product.shape;
        std::ranges::for_each(broadcast,
                              [&](std::int64_t &extent) { extent = random.uniform_bool() ? extent : 1; });
        const NdArray bias     = generate_array(random, F32, broadcast);
        const NdArray residual = generate_array(random, F32, product.shape);
        check_operator(
            ops::MatMul{0.5f, -2, {}}, {a, b, bias, residual},
            {add_if_present(add_if_present(scale_if_present(product, 0.5), scale_if_present(bias, -2)),
                            residual)});
    }

    const NdArray square = generate_array(random, F32, {3, 3});
    check_operator_rejects(ops::MatMul(), {square, generate_array(random, F32, {2, 3}), {}, {}},
                           "a has 3 columns but b has 2 rows");
    check_operator_rejects(ops::MatMul(), {square, square, generate_array(random, F32, {1, 3, 3}), {}},
                           "does not broadcast");
    check_operator_rejects(ops::MatMul(), {make_scalar(F32, 1), square, {}, {}}, "the rank of a is 0");
}

TEST_CASE("a convolution adds a residual, and pads to the same size", "[operators][convolution]")
{
    const DataLayout layout = GENERATE(DataLayout::NCHW, DataLayout::NHWC);
    Random           random;
    for (const auto &[kernel, stride, groups] :
         {std::tuple(1, 1, 1), std::tuple(4, 1, 2), std::tuple(3, 2, 1)})
    {
        CAPTURE(layout, kernel, stride, groups);
        const bool       is_upper = random.uniform_bool();
        ops::Convolution attributes{{}, groups, {}, layout};
        attributes.window.x.stride = attributes.window.y.stride = stride;
        attributes.window.padding =
            is_upper ? ops::SlidingWindow::Padding::SameUpper : ops::SlidingWindow::Padding::SameLower;

        const int     total   = kernel - stride; // The stride divides the image.
        const int     before  = is_upper ? total / 2 : total - total / 2;
        const NdArray input   = generate_array(random, F32, {2, 6, 8, 10});
        const NdArray weights = generate_array(random, F32, {18, 6 / groups, kernel, kernel});
        const NdArray biases  = generate_array(random, F32, {18});
        const NdArray result =
            from_image(reference::convolve(to_image(input), to_image(weights), to_image(biases),
                                           {{kernel, stride, before, total - before}}));
        const NdArray residual = generate_array(random, F32, result.shape);
        check_operator(attributes, {input, weights, biases, residual}, {add_if_present(result, residual)});
        check_operator_rejects(attributes, {input, weights, biases, biases}, "the residual differs");
    }
}

TEST_CASE("pooling takes dilated windows of any size", "[operators][pooling]")
{
    const DataLayout  layout = GENERATE(DataLayout::NCHW, DataLayout::NHWC);
    const PoolingType type   = GENERATE(PoolingType::MAX, PoolingType::AVG);
    Random            random;
    for (const int kernel : {2, 12})
    {
        ops::Pooling attributes;
        attributes.type     = type;
        attributes.kernel   = {kernel, kernel};
        attributes.window.x = attributes.window.y = {.stride = 3, .dilation = 2, .pad_before = 1};
        attributes.counts_padding                 = false;
        attributes.empty_window_max               = -std::numeric_limits<float>::infinity();
        attributes.layout                         = layout;
        const NdArray input                       = generate_array(random, F32, {1, 5, 23, 27});
        check_operator(
            attributes, {input},
            {from_image(reference::pool(to_image(input), {type, {{kernel, 3, 1, 0, 2}}, true})), {}});
    }
}

TEST_CASE("attention equals its unfused operators, over one block of keys and over several", "[operators]")
{
    constexpr Scalar minus_infinity = -std::numeric_limits<Scalar>::infinity();
    Random           random;
    for (const auto &[rows, keys, depth, width] :
         {std::array{1, 1, 1, 1}, std::array{13, 37, 8, 19}, std::array{7, 530, 5, 3},
          std::array{2130, 3, 2, 5}, std::array{5, 70, 37, 70}})
    {
        CAPTURE(rows, keys);
        const NdArray queries = generate_array(random, F32, {2, 2, rows, depth}, -3, 3);
        const NdArray columns = generate_array(random, F32, {2, 1, depth, keys});
        const NdArray values  = generate_array(random, F32, {1, 2, keys, width});
        const NdArray scores  = reference::matmul(queries, columns);
        check_operator(ops::Attention(), {queries, columns, values, {}, {}, {}, {}},
                       {reference::matmul(reference::softmax(scores, {3}, false), values)});

        // The first row is all masked, and the second for more than a block.
        const auto masked = [&](const NdShape &coords)
        { return coords[0] == 0 || (coords[0] == 1 && coords[1] < 300) ? minus_infinity : coords[1] % 3; };
        const NdArray mask    = reference::generate_nd(F32, {rows, keys}, masked);
        const NdArray choice  = generate_array(random, BOOL, {2, 1, 1, keys});
        NdArray       weights = reference::softmax(
            add_if_present(reference::select(choice, scale_if_present(scores, 0.75), make_scalar(F32, -4)),
                           mask),
            {3}, false);
        const NdArrays inputs{
            queries, columns, values, mask, choice, make_scalar(F32, 3), make_scalar(F32, 0.5)};
        check_operator(ops::Attention{0.5f, -4, false, false}, inputs, {reference::matmul(weights, values)});
        std::ranges::replace_if(weights.values, [](Scalar weight) { return std::isnan(weight); }, 0);
        check_operator(ops::Attention{0.5f, -4, false, true}, inputs, {reference::matmul(weights, values)});
    }
}
} // namespace arm_compute::test
