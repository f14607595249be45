// Which operators of a sketch share a kernel, and that the kernels are right.
#include "tests/fixtures/Random.h"
#include "tests/unit/cl/SketchFixture.h"

#include <cmath>

namespace arm_compute::test
{
namespace
{
using Info = SketchFixture::Info;

template <typename T>
std::vector<T> read_elements(CLTensor &tensor)
{
    tensor.map();
    const auto *const first = reinterpret_cast<const T *>(tensor.buffer());
    std::vector<T>    elements(first, first + tensor.info()->tensor_shape().total_size());
    tensor.unmap();
    return elements;
}

CLTensor allocate_tensor(const ITensorInfo *info)
{
    CLTensor tensor;
    tensor.allocator()->init(*info);
    tensor.allocator()->allocate();
    return tensor;
}

Info add_random_operator(SketchFixture &s, Random &random, const std::vector<Info> &values)
{
    // Later values are likelier, which makes the sketch deep as well as wide.
    const int  last             = static_cast<int>(values.size()) - 1;
    const Info x                = values[std::max(random.uniform_int(0, last), random.uniform_int(0, last))];
    const Info y                = random.choose(values);
    const bool has_all_channels = x->dimension(0) > 1;
    switch (random.uniform_int(0, has_all_channels ? 17 : 12))
    {
        case 0:
        case 1:
        case 2:
            return s.add(x, y);
        case 3:
        case 4:
            return s.subtract(y, x);
        case 5:
        case 6:
        case 7:
            return s.multiply(s.tanh(x), y);
        case 8:
        case 9:
            return s.clamp(x);
        case 10:
        case 11:
            return s.sigmoid(x);
        case 12:
            return s.softmax(x);
        case 13:
            return s.convolve(x);
        case 14:
            return s.depthwise(x, random.uniform_bool() ? 3 : 1);
        case 15:
            return s.multiply_matrices(x);
        default:
            return s.pool(x);
    }
}
} // namespace

TEST_CASE_METHOD(SketchFixture, "two additions with an output each are one launch", "[cl][fusion][kernels]")
{
    const TensorShape shape(8, 2, 1);
    const Info        first = add(input(shape), input(shape));
    output(first);
    output(add(first, input(shape)));
    CHECK(check() == 1);
}

TEST_CASE_METHOD(SketchFixture, "a convolution alone is one launch", "[cl][fusion]")
{
    output(convolve(input(TensorShape(5, 9, 7, 2))));
    CHECK(check() == 1);
}

TEST_CASE_METHOD(SketchFixture, "a convolution, an addition, a clamp and a cast are one launch",
                 "[cl][fusion][kernels][tiles]")
{
    const TensorShape shape(5, 4, 3);
    const Info        sum         = add(convolve(input(shape)), input(shape));
    const Info        clamped     = clamp(sum);
    const Info        middle      = output(sum);
    const Info        fp16_output = context.create_tensor_info();
    GpuOutput::create_op(
        sketch, GpuCast::create_op(sketch, clamped, CastAttributes().data_type(DataType::F16)), fp16_output);

    ClWorkloadRuntime runtime;
    REQUIRE(runtime.configure(sketch));
    allocate();
    CLTensor                fp16_tensor = allocate_tensor(fp16_output);
    std::vector<CLTensor *> all         = tensors();
    all.push_back(&fp16_tensor);
    CHECK(count_launches([&] { runtime.run(all).throw_if_error(); }) == 1);

    // The pattern's sums are exact.
    CHECK(runtime_fixture::download(tensor(middle)) == expected(sum));
    CHECK(std::ranges::equal(read_elements<half>(fp16_tensor), expected(clamped), {}, {},
                             [](float value) { return half(value); }));
}

TEST_CASE_METHOD(SketchFixture, "each complex operator is the root of one kernel, in either layout",
                 "[cl][fusion]")
{
    const DataLayout layout = GENERATE(DataLayout::NHWC, DataLayout::NCHW);
    const int        kind   = GENERATE(range(0, 7));
    CAPTURE(layout, kind);
    const Info image = input(TensorShape(6, 7, 9, 2), layout);
    const Info root  = kind == 0   ? convolve(image)
                       : kind <= 3 ? depthwise(image, 2 * kind - 1)
                       : kind == 4 ? pool(image)
                       : kind == 5 ? resize(image, 11, 4)
                                   : multiply_matrices(image);

    // An output that is smaller than the root's is written once, by the first work-item that maps to each
    // element.
    const Info gate = sigmoid(input(TensorShape(1, root->dimension(1), 1, 2), layout));
    output(gate);
    output(root);
    output(subtract(multiply(root, gate), root));

    ClWorkloadRuntime runtime;
    REQUIRE(runtime.configure(sketch));
    allocate();
    CHECK(check(runtime) == 1);
    allocate(PaddingSize(1, 2, 0, 1));
    CHECK(check(runtime) == 1);
}

TEST_CASE_METHOD(SketchFixture, "the window kernels' epilogues are correct on small cases",
                 "[cl][fusion][kernels]")
{
    const Info image = input(TensorShape(5, 3, 2));
    const Info gate  = sigmoid(input(TensorShape(5)));
    output(gate);
    output(tanh(resize(clamp(pool(add(depthwise(multiply(depthwise(image), gate), 1), image))), 2, 3)));
    CHECK(check() == 4);
}

TEST_CASE_METHOD(SketchFixture, "a split-K GEMM ends with its epilogue", "[cl][fusion][large]")
{
    const Info rows = input(TensorShape(4100, 2));
    output(clamp(add(multiply_matrices(rows), rows)));
    const std::size_t earlier = CLScheduler::get().statistics().split_reductions;
    CHECK(check() == 1);
    // The function splits it too.
    CHECK(CLScheduler::get().statistics().split_reductions == earlier + 2);
}

TEST_CASE_METHOD(SketchFixture, "diamonds and shared inputs are one kernel, and independent chains one each",
                 "[cl][fusion]")
{
    const Info x     = input(TensorShape(7, 5));
    const Info top   = add(x, input(TensorShape(7)));
    const Info apart = input(TensorShape(3, 2, 2));
    const Info lhs   = tanh(top);
    const Info other = sigmoid(apart);
    output(multiply(lhs, clamp(top)));
    output(add(other, apart));
    output(sigmoid(x));
    CHECK(check() == 2);
}

TEST_CASE_METHOD(SketchFixture, "operators with another kernel between them are not fused", "[cl][fusion]")
{
    const Info before = tanh(add(input(TensorShape(4, 5, 3)), input(TensorShape(4))));
    output(clamp(add(softmax(before), before)));
    CHECK(check() == 3);
}

TEST_CASE_METHOD(SketchFixture, "an elementwise chain joins the convolution that it is added to",
                 "[cl][fusion]")
{
    const Info image = input(TensorShape(4, 5, 3));
    const Info side  = sigmoid(multiply(image, input(TensorShape(4))));
    output(add(side, convolve(image)));
    CHECK(check() == 1);
}

TEST_CASE_METHOD(SketchFixture, "a reshape needs no kernel unless its tensors are padded", "[cl][fusion]")
{
    const Info flat = reshape(convolve(input(TensorShape(4, 5, 3))), TensorShape(20, 3));
    output(reshape(add(flat, input(TensorShape(20))), TensorShape(60)));
    ClWorkloadRuntime runtime;
    REQUIRE(runtime.configure(sketch));
    allocate();
    CHECK(check(runtime) == 2);
    CHECK(runtime.get_auxiliary_tensors().size() == 1);
}

TEST_CASE_METHOD(SketchFixture, "an input and a value that is stored twice are copied", "[cl][fusion]")
{
    const Info x   = input(TensorShape(4, 5));
    const Info sum = add(x, x);
    output(x);
    output(sum);
    output(sum);
    CHECK(check() == 3);
}

TEST_CASE_METHOD(SketchFixture, "a sum of more tensors than a kernel has arguments is split", "[cl][fusion]")
{
    // On a device with a very high argument limit, the limit on a group's values applies first.
    const std::size_t terms = std::min<std::size_t>(
        CLKernelLibrary::get().get_device().getInfo<CL_DEVICE_MAX_PARAMETER_SIZE>() / 32, 150);
    const TensorShape shape(4, 3, 2);
    Info              sum = convolve(input(shape), 1);
    for (std::size_t term = 0; term < terms; ++term)
    {
        sum = add(sum, input(shape));
    }
    output(sum);
    const std::size_t launches = check();
    CHECK(launches > 1);
    CHECK(launches <= 4);
}

TEST_CASE_METHOD(SketchFixture, "integers wrap between operators, and a cast saturates them on request",
                 "[cl][fusion][kernels]")
{
    const auto cast = [&](Info value, DataType type, ConvertPolicy policy)
    { return GpuCast::create_op(sketch, value, CastAttributes().data_type(type).convert_policy(policy)); };
    const Info source  = context.create_tensor_info(TensorShape(5), 1, DataType::F32);
    const Info bytes   = cast(source, DataType::U8, ConvertPolicy::WRAP);
    const Info doubled = cast(GpuAdd::create_op(sketch, bytes, bytes), DataType::S32, ConvertPolicy::WRAP);
    const Info wrapped = context.create_tensor_info();
    const Info clipped = context.create_tensor_info();
    GpuOutput::create_op(sketch, cast(doubled, DataType::S8, ConvertPolicy::WRAP), wrapped);
    GpuOutput::create_op(
        sketch,
        cast(cast(doubled, DataType::S8, ConvertPolicy::SATURATE), DataType::F32, ConvertPolicy::WRAP),
        clipped);

    CLTensor input_tensor = allocate_tensor(source);
    input_tensor.map();
    std::ranges::copy(std::array{-3.0f, 20.9f, 100.0f, 130.0f, 1e9f},
                      reinterpret_cast<float *>(input_tensor.buffer()));
    input_tensor.unmap();
    CLTensor          first  = allocate_tensor(wrapped);
    CLTensor          second = allocate_tensor(clipped);
    ClWorkloadRuntime runtime;
    REQUIRE(runtime.configure(sketch));
    CHECK(count_launches([&] { runtime.run({&input_tensor, &first, &second}).throw_if_error(); }) == 1);
    CHECK(read_elements<std::int8_t>(first) == std::vector<std::int8_t>{0, 40, -56, 4, -2});
    CHECK(read_elements<float>(second) == std::vector<float>{0, 40, 127, 4, 127});
}

TEST_CASE_METHOD(SketchFixture, "a MatMul and an addition on F16 are one launch", "[cl][fusion][half]")
{
    const Info square = context.create_tensor_info(TensorShape(2, 2), 1, DataType::F16);
    const Info result = context.create_tensor_info();
    GpuOutput::create_op(
        sketch, GpuAdd::create_op(sketch, GpuMatMul::create_op(sketch, square, square, {}, {}), square),
        result);

    CLTensor input_tensor = allocate_tensor(square);
    input_tensor.map();
    std::ranges::copy(std::array{1.f, 2.f, 3.f, 0.5f}, reinterpret_cast<half *>(input_tensor.buffer()));
    input_tensor.unmap();
    CLTensor          sums = allocate_tensor(result);
    ClWorkloadRuntime runtime;
    REQUIRE(runtime.configure(sketch));
    CHECK(count_launches([&] { runtime.run({&input_tensor, &sums}).throw_if_error(); }) == 1);
    CHECK(std::ranges::equal(read_elements<half>(sums), std::array{8.f, 5.f, 7.5f, 6.75f}));
}

TEST_CASE_METHOD(SketchFixture, "a value that passes through F16 in a kernel is rounded", "[cl][fusion]")
{
    const auto cast = [&](Info value, DataType type)
    { return GpuCast::create_op(sketch, value, CastAttributes().data_type(type)); };
    const Info source = context.create_tensor_info(TensorShape(5), 1, DataType::S32);
    const Info result = context.create_tensor_info();
    GpuOutput::create_op(sketch, cast(cast(source, DataType::F16), DataType::F32), result);

    CLTensor input_tensor = allocate_tensor(source);
    input_tensor.map();
    std::ranges::copy(std::array{-7, 2049, -2051, 65519, 65520},
                      reinterpret_cast<int *>(input_tensor.buffer()));
    input_tensor.unmap();
    CLTensor          rounded = allocate_tensor(result);
    ClWorkloadRuntime runtime;
    REQUIRE(runtime.configure(sketch));
    CHECK(count_launches([&] { runtime.run({&input_tensor, &rounded}).throw_if_error(); }) == 1);
    CHECK(read_elements<float>(rounded) == std::vector<float>{-7, 2048, -2052, 65504, INFINITY});
}

TEST_CASE_METHOD(SketchFixture, "random sketches equal the unfused functions at two sizes", "[cl][fusion]")
{
    Random     random(GENERATE(range(1U, 13U)));
    const auto shapes = [&](unsigned int channels)
    {
        const auto [width, height, images] =
            std::tuple(random.uniform_int(1, 9), random.uniform_int(1, 7), random.uniform_int(1, 2));
        return std::array{TensorShape(channels, width, height, images), TensorShape(channels),
                          TensorShape(1, width, height), TensorShape(channels, width, height, images)};
    };
    const unsigned int channels = random.uniform_int(2, 9);
    std::vector<Info>  values;
    for (const TensorShape &shape : shapes(channels))
    {
        values.push_back(input(shape));
    }
    output(add(add(values[0], values[1]), add(values[2], values[3])));
    for (int count = random.uniform_int(4, 12); count > 0; --count)
    {
        values.push_back(add_random_operator(*this, random, values));
        if (count == 1 || random.uniform_int(0, 2) == 0)
        {
            output(values.back());
        }
    }

    ClWorkloadRuntime runtime;
    REQUIRE(runtime.configure(sketch));
    INFO(describe_kernels(runtime.plan()));
    allocate();
    check(runtime);

    auto value = values.begin();
    std::ranges::for_each(shapes(channels),
                          [&](const TensorShape &shape) { (*value++)->set_tensor_shape(shape); });
    allocate(PaddingSize(0, random.uniform_int(0, 3)));
    check(runtime);
}
} // namespace arm_compute::test
