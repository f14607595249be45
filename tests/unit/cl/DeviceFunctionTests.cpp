// OpenCL functions under changing shapes, buffers and threads. The CPU's functions give the
// expected values.
#include "tests/unit/cl/DeviceFixture.h"

#include <cmath>
#include <future>

namespace arm_compute::test::runtime_fixture
{
namespace
{
struct DeviceConvolution
{
    static Values compute_expected(const TensorShape &shape, unsigned int seed = 0)
    {
        return convolve_on_cpu(generate_pattern(shape, seed), shape, 2);
    }

    void configure() { layer.configure(&input, &weights, nullptr, &output, same_padding); }

    void reshape(const TensorShape &shape, unsigned int seed = 0)
    {
        input = make_device_tensor(shape, seed);
        configure();
        output.allocator()->allocate();
    }

    Values run()
    {
        layer.run();
        return download(output);
    }

    CLTensor           input   = make_device_tensor(TensorShape(8, 8, 3));
    CLTensor           weights = make_device_tensor(TensorShape(3, 3, 3, 2), 1);
    CLTensor           output;
    CLConvolutionLayer layer;
};
} // namespace

TEST_CASE_METHOD(DeviceConvolution, "an OpenCL function's errors name the operand", "[cl]")
{
    std::string cause;
    SECTION("mismatched types")
    {
        weights.info()->set_data_type(DataType::S32);
        cause = "weights";
    }
    SECTION("a wrong channel count")
    {
        weights = make_device_tensor(TensorShape(3, 3, 4, 2));
        cause   = "weights have 4";
    }
    SECTION("a wrong output shape")
    {
        output = make_device_tensor(TensorShape(8, 7, 2));
        cause  = "output is 8x7x2";
    }
    SECTION("a size that overflows")
    {
        input.allocator()->init(make_f32_info(TensorShape(1U << 30, 1U << 30, 3, 1U << 30)));
        cause = "input is too large";
    }
    SECTION("an output with no memory")
    {
        cause = "output has no memory";
    }
    const auto configure_and_run = [&]
    {
        configure();
        layer.run();
    };
    CHECK_THROWS_WITH(configure_and_run(), contains_text("CLConvolutionLayer") && contains_text(cause));
}

TEST_CASE_METHOD(DeviceConvolution, "an OpenCL function keeps nothing of an earlier or an invalid shape",
                 "[cl]")
{
    weights.info()->set_are_values_constant(GENERATE(false, true));
    for (const TensorShape &shape : {TensorShape(8, 8, 3), TensorShape(5, 7, 3), TensorShape(8, 8, 3)})
    {
        reshape(shape);
        CHECK(run() == compute_expected(shape));

        const CLTensor   invalid = make_device_tensor(TensorShape(6, 6, 5));
        const TensorInfo before  = *output.info();
        CHECK_THROWS(layer.configure(&invalid, &weights, nullptr, &output, same_padding));
        CHECK(TensorInfo(*output.info()) == before);
        upload(input, 2);
        CHECK(run() == compute_expected(shape, 2));
    }
}

TEST_CASE_METHOD(DeviceConvolution, "one copy of constant weights on the device serves every image size",
                 "[cl]")
{
    weights.info()->set_are_values_constant(true);
    for (const TensorShape &shape : {TensorShape(224, 224, 3), TensorShape(90, 90, 3),
                                     TensorShape(24, 24, 3, 4), TensorShape(224, 224, 3)})
    {
        reshape(shape);
        CHECK(run() == compute_expected(shape));
        weights.allocator()->free();
    }
}

TEST_CASE_METHOD(DeviceConvolution, "an OpenCL function keeps nothing of earlier buffers or scratch", "[cl]")
{
    // A K this large is split, and the partial results use the scratch.
    const TensorShape shape(2, 2, 600);
    CLBufferAllocator allocator;
    const auto        manager = make_manager();
    layer                     = CLConvolutionLayer(manager);
    weights                   = make_device_tensor(TensorShape(3, 3, shape.z(), 2), 1);
    reshape(shape);

    const std::size_t scratch_floats = manager->statistics().planned_bytes / sizeof(float);
    REQUIRE(scratch_floats > 0);
    MemoryGroup group(manager);
    CLTensor    whole_pool;
    whole_pool.allocator()->init(make_f32_info(TensorShape(scratch_floats)));
    group.manage(&whole_pool);
    whole_pool.allocator()->allocate();
    manager->populate(allocator, 1);
    for (unsigned int seed = 0; seed < 3; ++seed)
    {
        group.acquire();
        whole_pool.map();
        std::fill_n(reinterpret_cast<float *>(whole_pool.buffer()), scratch_floats, NAN);
        whole_pool.unmap();
        group.release();

        input.allocator()->free();
        REQUIRE(input.allocator()->import_memory(make_device_tensor(shape, seed).cl_buffer()));
        CHECK(run() == compute_expected(shape, seed));
    }
}

TEST_CASE("an integer GEMM on the device is exact for any row count, in the first configuration's memory",
          "[cl]")
{
    constexpr std::size_t k_size             = 256;
    constexpr std::size_t columns            = 512;
    const auto            integers_on_device = [](const TensorShape &shape, const Values &values)
    {
        CLTensor tensor;
        tensor.allocator()->init(TensorInfo(shape, 1, DataType::QASYMM8_SIGNED, QuantizationInfo(1)));
        tensor.allocator()->allocate();
        tensor.map();
        std::ranges::copy(values, reinterpret_cast<std::int8_t *>(tensor.buffer()));
        tensor.unmap();
        return tensor;
    };
    const Values lhs = scale_values(generate_pattern(TensorShape(k_size, 128)), 120);
    const Values rhs = scale_values(generate_pattern(TensorShape(columns, k_size), 1), 120);

    std::vector<std::int32_t> sums(128 * columns);
    for (std::size_t index = 0; index < sums.size(); ++index)
    {
        const float *const row    = &lhs[index / columns * k_size];
        const float *const column = &rhs[index % columns];
        for (std::size_t k = 0; k < k_size; ++k)
        {
            sums[index] += static_cast<std::int32_t>(row[k] * column[k * columns]);
        }
    }

    TrackingDeviceAllocator      allocator;
    const auto                   manager = make_manager();
    CLTensor                     a       = integers_on_device(TensorShape(k_size, 128), lhs);
    CLTensor                     b       = integers_on_device(TensorShape(columns, k_size), rhs);
    CLTensor                     product;
    CLGEMMLowpMatrixMultiplyCore multiply(manager);
    b.info()->set_are_values_constant(true);
    multiply.configure(&a, &b, nullptr, &product);
    product.allocator()->allocate();
    manager->populate(allocator, 1);
    for (const std::size_t rows : {128, 1, 1, 37})
    {
        a.info()->set_tensor_shape(TensorShape(k_size, rows));
        product.info()->set_tensor_shape(TensorShape(columns, rows));
        product.clear(CLScheduler::get().queue());
        const std::size_t regions = allocator.regions;
        multiply.run();
        CHECK((rows == 128 || allocator.regions == regions));
        product.map();
        CHECK(std::equal(sums.begin(), sums.begin() + rows * columns,
                         reinterpret_cast<const std::int32_t *>(product.buffer())));
        product.unmap();
    }
}

TEST_CASE("two threads each run a convolution of their own on the shared queue", "[cl]")
{
    const auto count_mismatched_runs = [](unsigned int seed)
    {
        const TensorShape shape(8, 8 + seed, 3);
        const Values      expected = DeviceConvolution::compute_expected(shape, seed);
        DeviceConvolution convolution;
        convolution.reshape(shape, seed);
        int mismatch_count = 0;
        for (int run = 0; run < 1000; ++run)
        {
            mismatch_count += convolution.run() != expected ? 1 : 0;
        }
        return mismatch_count;
    };
    std::future<int> other = std::async(std::launch::async, count_mismatched_runs, 1);
    CHECK(count_mismatched_runs(2) == 0);
    CHECK(other.get() == 0);
}
} // namespace arm_compute::test::runtime_fixture
