// Memory managers under OpenCL functions: their pools, scratch, trimming and failed allocations.
#include "tests/support/ManagerScenarios.h"
#include "tests/unit/cl/DeviceFixture.h"

#include <future>

namespace arm_compute::test::runtime_fixture
{
namespace
{
/// output = input + convolution(relu(input)) on square images. One group manages all but the input.
struct DeviceChain
{
    static constexpr unsigned int channels = 4;

    static Values compute_expected(unsigned int side)
    {
        const TensorShape shape(side, side, channels);
        const Values      input_values = generate_pattern(shape);
        Values            result       = input_values;
        std::ranges::transform(input_values, result.begin(),
                               [](float value) { return std::max(value, 0.F); });
        std::ranges::transform(input_values, convolve_on_cpu(result, shape, channels), result.begin(),
                               std::plus());
        return result;
    }

    DeviceChain(const std::shared_ptr<IMemoryManager> &for_images,
                const std::shared_ptr<IMemoryManager> &for_scratch)
        : group(for_images), convolution(for_scratch)
    {
    }

    void plan(unsigned int side)
    {
        input = make_device_tensor(TensorShape(side, side, channels));
        group.manage(&rectified);
        activation.configure(&input, &rectified, relu);
        group.manage(&output);
        convolution.configure(&rectified, &weights, nullptr, &output, same_padding);
        rectified.allocator()->allocate();
        addition.configure(&input, &output, &output, ConvertPolicy::WRAP);
        output.allocator()->allocate();
    }

    Values run()
    {
        const MemoryGroupResourceScope scope(group);
        activation.run();
        convolution.run();
        addition.run();
        return download(output);
    }

    MemoryGroup          group;
    CLTensor             weights = make_device_tensor(TensorShape(3, 3, channels, channels), 1);
    CLTensor             input;
    CLTensor             rectified;
    CLTensor             output;
    CLActivationLayer    activation;
    CLConvolutionLayer   convolution;
    CLArithmeticAddition addition;
};

struct DeviceManagerFixture
{
    TrackingDeviceAllocator         allocator;
    MappingType                     type    = GENERATE(MappingType::OFFSETS, MappingType::BLOBS);
    std::shared_ptr<IMemoryManager> manager = make_manager(type);
};
} // namespace

TEST_CASE_METHOD(DeviceManagerFixture, "a chain of OpenCL functions is cleared and populated for each shape",
                 "[cl]")
{
    check_populate_per_shape<DeviceChain>(type, allocator);
}

TEST_CASE_METHOD(DeviceManagerFixture, "device tensors that alternate between two groups share two pools",
                 "[cl]")
{
    const TensorShape                shape(16, 4);
    std::array<MemoryGroup, 2>       groups{MemoryGroup(manager), MemoryGroup(manager)};
    std::array<CLTensor, 5>          tensors;
    std::array<CLActivationLayer, 4> layers;
    tensors.front().allocator()->init(make_f32_info(shape));
    for (std::size_t index = 0; index < layers.size(); ++index)
    {
        layers[index].configure(&tensors[index], &tensors[index + 1], multiply_by_two);
    }
    for (std::size_t index = 0; index < tensors.size(); ++index)
    {
        groups[index % 2].manage(&tensors[index]);
        tensors[index].allocator()->allocate();
    }
    manager->populate(allocator, 2);

    const MemoryGroupResourceScope even(groups[0]);
    const MemoryGroupResourceScope odd(groups[1]);
    upload(tensors.front());
    std::ranges::for_each(layers, &IFunction::run);
    CHECK(download(tensors.back()) == scale_values(generate_pattern(shape), 16));
}

TEST_CASE_METHOD(DeviceManagerFixture,
                 "ten runs of relu, convolution and add leave a device's input unchanged", "[cl]")
{
    DeviceChain chain(manager, manager);
    chain.plan(9);
    manager->populate(allocator, 1);
    for (int run = 0; run < 10; ++run)
    {
        CHECK(chain.run() == DeviceChain::compute_expected(9));
        CHECK(download(chain.input) == generate_pattern(chain.input.info()->tensor_shape()));
    }
}

TEST_CASE("a large convolution's scratch on the device is small, planned in advance, and its only allocation",
          "[cl][large]")
{
    TrackingDeviceAllocator allocator;
    const auto              manager = make_manager();
    const CLTensor          input   = make_device_tensor(TensorShape(714, 442, 3));
    const CLTensor          weights = make_device_tensor(TensorShape(9, 9, 3, 32));
    CLTensor                output;
    CLConvolutionLayer      layer(manager);
    layer.configure(&input, &weights, nullptr, &output, PadStrideInfo(1, 1, 4, 4));
    const std::size_t required_bytes = manager->statistics().planned_bytes;
    CHECK(required_bytes < std::size_t{2} << 20);

    manager->populate(allocator, 1);
    output.allocator()->allocate();
    layer.run();
    CLScheduler::get().sync();
    CHECK(allocator.bytes == required_bytes);
}

TEST_CASE_METHOD(DeviceManagerFixture, "trim() returns a device's pool to the small plan", "[cl]")
{
    MemoryGroup group(manager);
    CLTensor    tensor;
    manager->populate(allocator, 1);
    const auto get_held_bytes_at = [&](unsigned int rows)
    {
        tensor.allocator()->init(make_f32_info(TensorShape(256, rows)));
        group.manage(&tensor);
        tensor.allocator()->allocate();
        const MemoryGroupResourceScope scope(group);
        return manager->statistics().held_bytes;
    };
    const std::size_t small = get_held_bytes_at(32);
    CHECK(get_held_bytes_at(4096) == 128 * small);
    const cl::Buffer large = std::move(allocator.buffers.back());
    CHECK(get_held_bytes_at(32) == 128 * small);
    manager->trim();
    CHECK(manager->statistics().held_bytes == small);
    CHECK(get_reference_count<CL_MEM_REFERENCE_COUNT>(large, 1) == 1);
}

TEST_CASE_METHOD(DeviceManagerFixture, "bytes on the device and on the host stay bounded over 10,000 shapes",
                 "[cl]")
{
    check_memory_is_bounded<CLTensor, CLNormalizationLayer>(manager, allocator,
                                                            [&] { return allocator.bytes; });
}

TEST_CASE_METHOD(DeviceManagerFixture,
                 "whichever device allocation fails, there is an error, no leak, and a retry works", "[cl]")
{
    const Values expected = DeviceChain::compute_expected(8);
    REQUIRE(count_failed_steps<DeviceChain>(type, allocator, expected) == 0);
    REQUIRE(allocator.regions > 2);
    for (std::size_t region = 0; region < allocator.regions; ++region)
    {
        CAPTURE(region);
        TrackingDeviceAllocator failing;
        failing.failing_region = region;
        CHECK(count_failed_steps<DeviceChain>(type, failing, expected) == 1);
        CHECK(failing.are_all_released());
    }
}

TEST_CASE_METHOD(DeviceManagerFixture,
                 "a thread runs small shapes on the device while another grows and trims the same manager",
                 "[cl]")
{
    CLBufferAllocator untracked;
    manager->populate(untracked, GENERATE(1, 2));
    const auto count_mismatched_runs = [&](unsigned int small_side, unsigned int large_side)
    { return count_alternating_mismatches<DeviceChain>(manager, {small_side, large_side}, 40); };
    std::future<int> small = std::async(std::launch::async, count_mismatched_runs, 5, 5);
    CHECK(count_mismatched_runs(4, 24) == 0);
    CHECK(small.get() == 0);
}
} // namespace arm_compute::test::runtime_fixture
