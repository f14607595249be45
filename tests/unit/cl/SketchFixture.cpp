#include "tests/unit/cl/SketchFixture.h"

#include <cmath>

namespace arm_compute::test
{
namespace
{
void reallocate(CLTensor &tensor, const ITensorInfo &info, const PaddingSize &padding)
{
    tensor = CLTensor();
    tensor.allocator()->init(info);
    tensor.info()->extend_padding(padding);
    tensor.allocator()->allocate();
}

unsigned int get_channel_count(const ITensorInfo *image)
{
    return image->dimension(image->dimension(DataLayoutDimension::CHANNEL));
}

PadStrideInfo make_same_padding(unsigned int kernel)
{
    return {1, 1, kernel / 2, kernel / 2};
}

Padding2D make_uniform_padding(std::size_t pixels)
{
    return {pixels, pixels, pixels, pixels};
}

void check_close(const runtime_fixture::Values &actual, const runtime_fixture::Values &expected)
{
    REQUIRE(actual.size() == expected.size());
    double error = 0;
    double norm  = 0;
    for (std::size_t index = 0; index < actual.size(); ++index)
    {
        error += std::pow(actual[index] - expected[index], 2);
        norm += std::pow(expected[index], 2);
    }
    CHECK(std::sqrt(error) <= 1e-5 * std::sqrt(norm));
}
} // namespace

SketchFixture::Info SketchFixture::input(const TensorShape &shape, DataLayout layout)
{
    return _inputs.emplace_back(context.create_tensor_info(shape, 1, DataType::F32, layout));
}

SketchFixture::Info SketchFixture::output(Info value)
{
    const Info stored = context.create_tensor_info();
    GpuOutput::create_op(sketch, value, stored);
    _stored[stored] = value;
    return stored;
}

template <typename Function, typename Configure>
SketchFixture::Info SketchFixture::add_reference(Info result, const Configure &configure)
{
    _functions.emplace_back(
        [=, this]
        {
            CLTensor &computed = _expected[result] = CLTensor();
            Function  function;
            configure(function, &computed);
            computed.info()->set_data_layout(result->data_layout());
            computed.allocator()->allocate();
            function.run();
        });
    return result;
}

SketchFixture::Info SketchFixture::add(Info lhs, Info rhs)
{
    return add_reference<CLArithmeticAddition>(
        GpuAdd::create_op(sketch, lhs, rhs), [=, this](auto &function, CLTensor *result)
        { function.configure(&_expected[lhs], &_expected[rhs], result, ConvertPolicy::WRAP); });
}

SketchFixture::Info SketchFixture::subtract(Info lhs, Info rhs)
{
    return add_reference<CLArithmeticSubtraction>(
        GpuSub::create_op(sketch, lhs, rhs), [=, this](auto &function, CLTensor *result)
        { function.configure(&_expected[lhs], &_expected[rhs], result, ConvertPolicy::WRAP); });
}

SketchFixture::Info SketchFixture::multiply(Info lhs, Info rhs)
{
    return add_reference<CLPixelWiseMultiplication>(GpuMul::create_op(sketch, lhs, rhs),
                                                    [=, this](auto &function, CLTensor *result)
                                                    {
                                                        function.configure(&_expected[lhs], &_expected[rhs],
                                                                           result, 1, ConvertPolicy::WRAP,
                                                                           RoundingPolicy::TO_ZERO);
                                                    });
}

SketchFixture::Info SketchFixture::activate(Info result, Info src, const ActivationLayerInfo &activation)
{
    return add_reference<CLActivationLayer>(result, [=, this](auto &function, CLTensor *computed)
                                            { function.configure(&_expected[src], computed, activation); });
}

SketchFixture::Info SketchFixture::clamp(Info src)
{
    return activate(GpuClamp::create_op(sketch, src, ClampAttributes().min_val(-0.3f).max_val(1.7f)), src,
                    {ActivationFunction::LU_BOUNDED_RELU, 1.7f, -0.3f});
}

SketchFixture::Info SketchFixture::sigmoid(Info src)
{
    return activate(GpuSigmoid::create_op(sketch, src), src, ActivationFunction::LOGISTIC);
}

SketchFixture::Info SketchFixture::tanh(Info src)
{
    return activate(GpuTanh::create_op(sketch, src), src, {ActivationFunction::TANH, 1, 1});
}

SketchFixture::Info SketchFixture::softmax(Info src)
{
    return add_reference<CLSoftmaxLayer>(GpuSoftmax::create_op(sketch, src, SoftmaxAttributes().beta(0.5f)),
                                         [=, this](auto &function, CLTensor *result)
                                         { function.configure(&_expected[src], result, 0.5f); });
}

SketchFixture::Info SketchFixture::reshape(Info src, const TensorShape &shape)
{
    return add_reference<CLReshapeLayer>(GpuReshape::create_op(sketch, src, ReshapeAttributes().shape(shape)),
                                         [=, this](auto &function, CLTensor *result)
                                         {
                                             result->allocator()->init(runtime_fixture::make_f32_info(shape));
                                             function.configure(&_expected[src], result);
                                         });
}

SketchFixture::Info SketchFixture::convolve(Info src, unsigned int kernel)
{
    const unsigned int channels = get_channel_count(src);
    const bool         is_nchw  = src->data_layout() == DataLayout::NCHW;
    const Info         weights  = input(is_nchw ? TensorShape(kernel, kernel, channels, channels)
                                                : TensorShape(channels, kernel, kernel, channels),
                                        src->data_layout());
    const Info         bias     = input(TensorShape(channels));
    return add_reference<CLConvolutionLayer>(
        GpuConv2d::create_op(sketch, src, weights, bias,
                             Conv2dAttributes().pad(make_uniform_padding(kernel / 2))),
        [=, this](auto &function, CLTensor *result)
        {
            function.configure(&_expected[src], &_expected[weights], &_expected[bias], result,
                               make_same_padding(kernel));
        });
}

SketchFixture::Info SketchFixture::depthwise(Info src, unsigned int kernel)
{
    const unsigned int channels = get_channel_count(src);
    const bool         is_nchw  = src->data_layout() == DataLayout::NCHW;
    const Info         weights =
        input(is_nchw ? TensorShape(kernel, kernel, channels) : TensorShape(channels, kernel, kernel),
              src->data_layout());
    return add_reference<CLDepthwiseConvolutionLayer>(
        GpuDepthwiseConv2d::create_op(sketch, src, weights, nullptr,
                                      DepthwiseConv2dAttributes().pad(make_uniform_padding(kernel / 2))),
        [=, this](auto &function, CLTensor *result)
        {
            function.configure(&_expected[src], &_expected[weights], nullptr, result,
                               make_same_padding(kernel));
        });
}

SketchFixture::Info SketchFixture::pool(Info src)
{
    const auto attributes =
        Pool2dAttributes().pool_type(PoolingType::AVG).pool_size(Size2D(3, 3)).pad(make_uniform_padding(1));
    const PoolingLayerInfo info(PoolingType::AVG, 3, src->data_layout(), make_same_padding(3), true);
    return add_reference<CLPoolingLayer>(GpuPool2d::create_op(sketch, src, attributes, GpuPool2dSettings()),
                                         [=, this](auto &function, CLTensor *result)
                                         { function.configure(&_expected[src], result, info); });
}

SketchFixture::Info SketchFixture::multiply_matrices(Info src)
{
    const Info rhs = input(TensorShape(src->dimension(0), src->dimension(0)));
    return add_reference<CLGEMM>(
        GpuMatMul::create_op(sketch, src, rhs, MatMulAttributes(), GpuMatMulSettings()),
        [=, this](auto &function, CLTensor *result)
        { function.configure(&_expected[src], &_expected[rhs], nullptr, result, 1, 0); });
}

SketchFixture::Info SketchFixture::resize(Info src, int width, int height)
{
    const Info resized =
        GpuResize::create_op(sketch, src, ResizeAttributes().output_width(width).output_height(height));
    return add_reference<CLScale>(
        resized,
        [=, this](auto &function, CLTensor *result)
        {
            result->allocator()->init(TensorInfo(*resized));
            function.configure(&_expected[src], result,
                               ScaleKernelInfo(InterpolationPolicy::BILINEAR, BorderMode::REPLICATE));
        });
}

void SketchFixture::allocate(const PaddingSize &padding)
{
    unsigned int seed = 0;
    for (const Info info : _inputs)
    {
        reallocate(_expected[info], *info, PaddingSize());
        reallocate(_tensors[info], *info, padding);
        runtime_fixture::upload(_expected[info], ++seed);
        runtime_fixture::upload(_tensors[info], seed);
    }
    std::ranges::for_each(_functions, [](const std::function<void()> &function) { function(); });
    for (const auto &[stored, value] : _stored)
    {
        reallocate(_tensors[stored], stored->set_tensor_shape(_expected[value].info()->tensor_shape()),
                   padding);
    }
}

std::vector<CLTensor *> SketchFixture::tensors()
{
    std::vector<CLTensor *> all;
    all.reserve(_tensors.size());
    for (auto &[info, tensor] : _tensors)
    {
        all.push_back(&tensor);
    }
    return all;
}

std::size_t SketchFixture::check(ClWorkloadRuntime &runtime)
{
    // Overwrites the outputs, so that those of an earlier run cannot pass for this one's.
    std::ranges::for_each(_stored,
                          [&](const auto &stored) { runtime_fixture::upload(_tensors[stored.first], 99); });
    const std::size_t launches = count_launches([&] { runtime.run(tensors()).throw_if_error(); });
    for (const auto &[stored, value] : _stored)
    {
        check_close(runtime_fixture::download(_tensors[stored]), expected(value));
    }
    return launches;
}

std::size_t SketchFixture::check()
{
    ClWorkloadRuntime runtime;
    runtime.configure(sketch).throw_if_error();
    allocate();
    return check(runtime);
}

std::size_t count_launches(const std::function<void()> &work)
{
    const auto count = []
    {
        const CLStatistics statistics = CLScheduler::get().statistics();
        return statistics.launches - statistics.split_reductions;
    };
    const std::size_t before = count();
    work();
    return count() - before;
}
} // namespace arm_compute::test
