// Interpolation and deconvolution.
#include "src/core/operators/Deconvolution.h"
#include "tests/fixtures/operators/OperatorChecks.h"
#include "tests/fixtures/operators/StridedArray.h"
#include "tests/reference/Resize.h"
#include "tests/support/Catch.h"

#include <cmath>

namespace arm_compute::test
{
namespace
{
using ops::Interpolate;
using Filter  = Interpolate::Filter;
using Mapping = Interpolate::Mapping;
using Padding = ops::SlidingWindow::Padding;

using enum DataType;

NdArray make_f32_vector(const std::vector<Scalar> &values)
{
    return {F32, {std::ssize(values)}, values};
}

NdArray make_ramp(Index size)
{
    return reference::generate_nd(F32, {size}, [](const NdShape &index) { return index[0]; });
}

Interpolate make_resize_attributes(const Dims &axes, Filter filter = Filter::Nearest,
                                   Mapping mapping = Mapping::HalfPixel)
{
    return {.filter = filter, .mapping = mapping, .axes = axes};
}

/// The scales must be exact in binary, so that float32 meets the same ties as the reference.
void check_scaling(const Interpolate &attributes, const NdArray &input, const std::vector<Scalar> &scales,
                   Scalar start = 0, Scalar end = 1)
{
    NdArray expected = input;
    for (int index = 0; index < attributes.axes.size(); ++index)
    {
        const int  axis   = static_cast<int>(attributes.axes[index] + input.rank()) % input.rank();
        const auto extent = static_cast<Index>(scales[index] * input.shape[axis]);
        expected = reference::interpolate(expected, attributes, axis, extent, scales[index], start, end);
    }
    std::vector<Scalar> region(scales.size(), start);
    region.resize(2 * scales.size(), end);
    check_operator(attributes, {input, make_f32_vector(region), make_f32_vector(scales), {}}, {expected});
}

void check_deconvolution(Random &random, const ops::Deconvolution &attributes, const NdShape &input_shape,
                         const NdShape &weights_shape, const Dims &cropped, const Dims &size)
{
    const ops::SlidingWindow &window  = attributes.window;
    const NdArray             input   = generate_array(random, F32, input_shape);
    const NdArray             weights = generate_array(random, F32, weights_shape);
    const NdArray biases   = random.uniform_bool()
                                 ? generate_array(random, F32, {attributes.groups * weights_shape[1]}, 1, 2)
                                 : NdArray();
    NdArray       expected = reference::deconvolve(input, weights, biases, attributes.groups,
                                                   {window.y.stride, window.y.dilation, cropped[0], size[0]},
                                                   {window.x.stride, window.x.dilation, cropped[1], size[1]});
    for (Scalar &value : expected.values)
    {
        value = attributes.activation.activation() == ActivationFunction::RELU ? std::max<Scalar>(value, 0)
                                                                               : value;
    }
    check_operator(attributes, {input, weights, biases}, {expected});
}

ops::Deconvolution with_stride(Index stride)
{
    ops::Deconvolution attributes;
    attributes.window.y.stride = attributes.window.x.stride = stride;
    return attributes;
}
} // namespace

TEST_CASE("interpolation matches the reference in every mode, along any one or two axes", "[operators]")
{
    Random random;
    for (int iteration = 0; iteration < 210; ++iteration)
    {
        const int   rank       = random.uniform_int(1, 5);
        const int   axis       = random.uniform_int(0, rank - 1);
        Interpolate attributes = make_resize_attributes({axis - rank}, static_cast<Filter>(iteration % 3),
                                                        static_cast<Mapping>(iteration % 7));
        attributes.rounding    = static_cast<Interpolate::Rounding>(random.uniform_int(0, 3));
        attributes.cubic_coefficient = random.uniform_bool() ? -0.5f : -0.75f;
        attributes.extrapolation     = 10;
        attributes.antialiases       = random.uniform_bool();
        attributes.excludes_outside  = random.uniform_bool();
        if (rank > 1 && random.uniform_int(0, 2) > 0)
        {
            attributes.axes.push_back((axis + random.uniform_int(1, rank - 1)) % rank);
        }

        std::vector<Scalar> scales(attributes.axes.size());
        std::ranges::generate(scales,
                              [&] { return random.choose(std::array{0.25, 0.5, 0.75, 1.25, 2.0, 3.0}); });
        NdShape shape(rank);
        std::ranges::generate(shape, [&] { return random.uniform_int(1, rank < 4 ? 18 : 6); });
        const bool crops = attributes.mapping == Mapping::CropAndResize;
        CAPTURE(iteration, shape, scales);
        check_scaling(attributes, generate_array(random, F32, shape, 0, 1), scales,
                      crops ? 0.25 * random.uniform_int(-1, 1) : 0,
                      crops ? 0.25 * random.uniform_int(3, 5) : 1);
    }
}

TEST_CASE("interpolation handles many tiles, very wide filters, and integers", "[operators]")
{
    Random random;
    check_scaling(make_resize_attributes({2, 3}, Filter::Linear),
                  generate_array(random, F32, {1, 3, 70, 180}), {2, 2});
    for (const Mapping mapping : {Mapping::HalfPixel, Mapping::CropAndResize})
    {
        Interpolate attributes = make_resize_attributes({2, 3}, Filter::Cubic, mapping);
        attributes.antialiases = true;
        check_scaling(attributes, generate_array(random, F32, {1, 67, 2, 130}, 0, 1), {1.5, 1.0 / 32}, 0,
                      mapping == Mapping::HalfPixel ? 1 : 1.25);
    }
    for (const DataType type : {DataType::U8, DataType::S32, DataType::S64})
    {
        check_scaling(make_resize_attributes({2, 3}), generate_array(random, type, {2, 3, 5, 4}, 0, 100),
                      {0.75, 3});
    }
}

TEST_CASE("interpolation takes sizes, and may keep the aspect ratio", "[operators]")
{
    Random        random;
    const NdArray input      = generate_array(random, F32, {2, 4, 5});
    Interpolate   attributes = make_resize_attributes({}, Filter::Linear);
    const auto    resized    = [&](Index height, Scalar y_scale, Index width, Scalar x_scale)
    {
        return reference::interpolate(reference::interpolate(input, attributes, 1, height, y_scale),
                                      attributes, 2, width, x_scale);
    };
    check_operator(attributes, {input, {}, make_f32_vector({}), make_s64_vector({2, 4, 5})}, {input},
                   no_tolerance);
    check_operator(attributes, {input, {}, {}, make_s64_vector({2, 7, 3})}, {resized(7, 1.75, 3, 0.6)});

    attributes.axes         = {2, 1};
    attributes.aspect_ratio = Interpolate::AspectRatio::NotLarger;
    check_operator(attributes, {input, {}, {}, make_s64_vector({3, 7})}, {resized(2, 0.6, 3, 0.6)});
    attributes.aspect_ratio = Interpolate::AspectRatio::NotSmaller;
    check_operator(attributes, {input, {}, {}, make_s64_vector({3, 7})}, {resized(7, 1.75, 9, 1.75)});
}

TEST_CASE("an inexact scale gives the output size that ONNX Runtime does", "[operators]")
{
    // 0.7f is less than 0.7, but 10 times it rounds to 7.
    check_operator(make_resize_attributes({}),
                   {make_f32_vector(std::vector<Scalar>(10, 1)), {}, make_f32_vector({0.7f}), {}},
                   {make_f32_vector(std::vector<Scalar>(7, 1))});
}

TEST_CASE("nearest interpolation by sizes selects the indices of exact arithmetic, in every mode",
          "[operators]")
{
    // Float32 misses an integer or a tie at each of these sizes, in some mode.
    for (const auto &[input_size, output_size] : {std::pair<Index, Index>(14, 16),
                                                  {40, 6},
                                                  {26, 22},
                                                  {14, 46},
                                                  {21, 69},
                                                  {7, 1},
                                                  {1, 5},
                                                  {9001, 7002}})
    {
        for (int mode = 0; mode < 7 * 4; ++mode)
        {
            Interpolate attributes =
                make_resize_attributes({}, Filter::Nearest, static_cast<Mapping>(mode % 7));
            attributes.rounding = static_cast<Interpolate::Rounding>(mode / 7);
            CAPTURE(input_size, output_size, attributes.mapping, attributes.rounding);
            check_operator(
                attributes, {make_ramp(input_size), {}, {}, make_s64_vector({output_size})},
                {make_f32_vector(reference::find_nearest_indices(attributes, input_size, output_size))},
                no_tolerance);
        }
    }
}

TEST_CASE("nearest cropping is exact for any region, and extrapolates only outside the input", "[operators]")
{
    Interpolate attributes   = make_resize_attributes({}, Filter::Nearest, Mapping::CropAndResize);
    attributes.extrapolation = -1;
    for (const auto &[start, end] :
         {std::pair(0.1f, 1.0f), {0.3f, 1.0f}, {1.0f, 0.0f}, {1.25f, -0.3f}, {-0.5f, 1.5f}, {2.0f, 2.0f}})
    {
        for (const Index output_size : {1, 7, 22})
        {
            attributes.rounding = output_size == 7 ? Interpolate::Rounding::Up : Interpolate::Rounding::Down;
            CAPTURE(start, end, output_size);
            check_operator(
                attributes,
                {make_ramp(14), make_f32_vector({start, end}), {}, make_s64_vector({output_size})},
                {make_f32_vector(reference::find_nearest_indices(attributes, 14, output_size, start, end))},
                no_tolerance);
        }
    }
}

TEST_CASE("a kept aspect ratio gives sizes and indices in exact arithmetic", "[operators]")
{
    // The scale is 13/22, and 11 times it is the tie 6.5.
    Interpolate attributes  = make_resize_attributes({}, Filter::Nearest, Mapping::Asymmetric);
    attributes.rounding     = Interpolate::Rounding::Down;
    attributes.aspect_ratio = Interpolate::AspectRatio::NotLarger;
    const NdArray input =
        reference::generate_nd(F32, {11, 22}, [](const NdShape &index) { return 100 * index[0] + index[1]; });
    const auto select_pixel = [&](const NdShape &index)
    { return input[{index[0] * 22 / 13, index[1] * 22 / 13}]; };
    check_operator(attributes, {input, {}, {}, make_s64_vector({50, 13})},
                   {reference::generate_nd(F32, {7, 13}, select_pixel)}, no_tolerance);
}

TEST_CASE("interpolation rejects bad parameters", "[operators]")
{
    Random        random;
    const NdArray input         = generate_array(random, F32, {2, 3, 4});
    const auto    check_rejects = [&](const NdArray &scales, const NdArray &sizes, const char *expected_text)
    { check_operator_rejects(make_resize_attributes({}), {input, {}, scales, sizes}, expected_text); };
    check_rejects({}, {}, "neither does");
    check_rejects(make_f32_vector({1, 1, 2}), make_s64_vector({2, 3, 8}), "both do");
    check_rejects(make_f32_vector({2, 2}), {}, "a list of 3");
    check_rejects(make_f32_vector({1, 1, 0}), {}, "must be positive");
    check_rejects(make_f32_vector({1, 1, NAN}), {}, "must be finite");
    check_rejects(make_f32_vector({1, 1, 3e38}), {}, "past the limit");
    check_rejects(make_f32_vector({2, 2, 2}), {}, "resamples 3 axes");
    check_rejects({}, make_s64_vector({2, 3, -1}), "from 4 to -1");
    check_rejects({}, make_s64_vector({2}), "3 axes to resize");
    check_operator_rejects(make_resize_attributes({0}), {make_f32_vector({}), {}, {}, make_s64_vector({1})},
                           "from 0 to 1");
    check_operator_rejects(make_resize_attributes({3}), {input, {}, make_f32_vector({2}), {}}, "no axis 3");
    check_operator_rejects(make_resize_attributes({0}, Filter::Linear),
                           {make_s64_vector({1}), {}, make_f32_vector({2}), {}}, "must be F32");
    check_operator_rejects(make_resize_attributes({0}, Filter::Linear, Mapping::CropAndResize),
                           {input, make_f32_vector({0}), make_f32_vector({2}), {}}, "roi");
}

TEST_CASE("deconvolution matches the reference", "[operators][convolution]")
{
    Random random;
    for (int iteration = 0; iteration < 120; ++iteration)
    {
        ops::Deconvolution attributes;
        attributes.groups = random.choose(std::array{1, 1, 2, 3});
        attributes.layout = random.uniform_bool() ? DataLayout::NHWC : DataLayout::NCHW;
        attributes.activation =
            random.uniform_bool() ? ActivationLayerInfo(ActivationFunction::RELU) : ActivationLayerInfo();
        const NdShape input{random.uniform_int(1, 2),
                            attributes.groups * random.choose(std::array{1, 2, 5, 8}),
                            random.uniform_int(2, 5), random.uniform_int(2, 8)};
        const NdShape weights{input[1], random.choose(std::array{1, 3, 8, 17}), random.uniform_int(1, 4),
                              random.uniform_int(1, 5)};

        Dims size;
        for (ops::WindowAxis *axis : {&attributes.window.y, &attributes.window.x})
        {
            const int index = size.size();
            *axis           = {random.uniform_int(1, 4), random.uniform_int(1, 3), random.uniform_int(0, 2),
                               random.uniform_int(0, 1)};
            attributes.output_padding[index] = random.uniform_int(1, 2) - (axis->pad_before == 0 ? 1 : 0);
            size.push_back((input[2 + index] - 1) * axis->stride + (weights[2 + index] - 1) * axis->dilation +
                           1 + attributes.output_padding[index] - axis->pad_before - axis->pad_after);
        }
        CAPTURE(iteration, input, weights);
        check_deconvolution(random, attributes, input, weights,
                            {attributes.window.y.pad_before, attributes.window.x.pad_before}, size);
    }
}

TEST_CASE("deconvolution handles many tiles, a large K, and an empty input", "[operators][convolution]")
{
    Random random;
    for (const DataLayout layout : {DataLayout::NHWC, DataLayout::NCHW})
    {
        ops::Deconvolution attributes = with_stride(2);
        attributes.layout             = layout;
        check_deconvolution(random, attributes, {2, 6, 17, 19}, {6, 20, 3, 2}, {0, 0}, {35, 38});
        check_deconvolution(random, attributes, {1, 300, 2, 3}, {300, 5, 3, 3}, {0, 0}, {5, 7});
        check_deconvolution(random, attributes, {1, 0, 2, 3}, {0, 5, 3, 3}, {0, 0}, {5, 7});
    }
}

TEST_CASE("a deconvolution's subconvolutions may differ in K, or outnumber its outputs",
          "[operators][convolution]")
{
    Random random;
    // The longest K spans several blocks, and the shortest ends within the first.
    check_deconvolution(random, with_stride(2), {1, 1100, 2, 2}, {1100, 4, 3, 3}, {0, 0}, {5, 5});
    check_deconvolution(random, with_stride(9), {2, 4, 1, 3}, {4, 4, 2, 11}, {0, 0}, {2, 29});
}

TEST_CASE("a deconvolution's padding follows from its output's size", "[operators][convolution]")
{
    Random             random;
    ops::Deconvolution attributes = with_stride(2);
    const auto         check      = [&](const Dims &cropped, const Dims &size)
    { check_deconvolution(random, attributes, {1, 2, 3, 3}, {2, 2, 3, 5}, cropped, size); };
    attributes.window.padding = Padding::SameUpper;
    check({0, 1}, {6, 6});
    attributes.window.padding = Padding::SameLower;
    check({1, 2}, {6, 6});
    attributes.window.padding = Padding::Explicit;
    attributes.size           = {8, 4};
    check({0, 3}, {8, 4});
}

TEST_CASE("packed weights give a deconvolution the same result", "[operators][cpu]")
{
    Random random;
    for (const Index groups : {1, 2})
    {
        ops::Deconvolution attributes = with_stride(2);
        attributes.groups             = groups;
        const NdArray input           = generate_array(random, F32, {1, 4, 3, 4});
        const NdArray weights         = generate_array(random, F32, {4, 19, 3, 5});
        const NdArray expected =
            reference::deconvolve(input, weights, {}, groups, {2, 1, 0, 7}, {2, 1, 0, 11});
        attributes.layout = DataLayout::NCHW;

        const auto         implementation = cpu::create(attributes);
        const auto         constant       = make_dense(F32, {4, 19, 3, 5});
        const PackedFormat packed_format  = implementation->get_packed_format(1, constant);
        std::vector<float> pixels(input.values.begin(), input.values.end());
        std::vector<float> source(weights.values.begin(), weights.values.end());
        std::vector<float> result(expected.values.size());
        const StridedArray packed(
            make_dense(DataType::U8, {round_up(static_cast<Index>(packed_format.bytes), 64)}), true);
        implementation->pack(1, constant, {source.data()}, packed.view());

        const std::array   operands{make_dense(F32, {1, 4, 3, 4}), packed_format.operand,
                                    arm_compute::TensorDesc(), make_dense(F32, {1, groups * 19, 7, 11})};
        const StridedArray workspace(
            make_dense(DataType::U8,
                       {round_up(static_cast<Index>(implementation->reshape(operands, 1)), 64)}),
            true);
        implementation->run(std::array{View{pixels.data()}, packed.view(), View(), View{result.data()}},
                            {workspace.view()});
        const std::string mismatch =
            find_mismatch({result.begin(), result.end()}, {expected.values.begin(), expected.values.end()},
                          float32_tolerance);
        CAPTURE(groups, mismatch);
        CHECK(mismatch.empty());
    }
}

TEST_CASE("deconvolution rejects invalid operands and attributes", "[operators][convolution]")
{
    Random        random;
    const NdArray input         = generate_array(random, F32, {1, 4, 3, 3});
    const NdArray weights       = generate_array(random, F32, {4, 2, 2, 2});
    const auto    check_rejects = [&](const auto &change, const char *expected_text)
    {
        ops::Deconvolution attributes;
        change(attributes);
        check_operator_rejects(attributes, {input, weights, {}}, expected_text);
    };
    check_rejects([](auto &attributes) { attributes.groups = 3; }, "3 groups");
    check_rejects([](auto &attributes) { attributes.window.x.stride = 0; }, "stride along the width is 0");
    check_rejects([](auto &attributes) { attributes.window.y.stride = max_extent; },
                  "output's extent along the height");
    check_rejects([](auto &attributes) { attributes.window.y.pad_after = 5; }, "is -1");
    check_rejects([](auto &attributes) { attributes.size = {3}; }, "a height and a width");
    check_operator_rejects(with_stride(1), {input, input, {}},
                           "weights have 1 input channels but the input has 4");
    check_operator_rejects(with_stride(1), {input, weights, make_f32_vector({1})}, "2 output channels");
    check_operator_rejects(with_stride(1), {make_f32_vector({1}), weights, {}}, "rank of input");
}
} // namespace arm_compute::test
