#include "arm_compute/runtime/CL/CLSubTensor.h"
#include "tests/unit/cl/DeviceFixture.h"

namespace arm_compute::test
{
using namespace runtime_fixture;

namespace
{
struct DevicePoolFixture
{
    explicit DevicePoolFixture(MappingType type = GENERATE(MappingType::OFFSETS, MappingType::BLOBS))
        : manager(make_manager(type))
    {
    }

    /// output = 2 * input, with both in the group.
    void plan(const TensorShape &shape)
    {
        input.allocator()->init(make_f32_info(shape));
        group.manage(&input);
        group.manage(&output);
        twice.configure(&input, &output, multiply_by_two);
        input.allocator()->allocate();
        output.allocator()->allocate();
    }

    CLBufferAllocator                      allocator;
    std::shared_ptr<MemoryManagerOnDemand> manager;
    MemoryGroup                            group{manager};
    CLTensor                               input;
    CLTensor                               output;
    CLActivationLayer                      twice;
};

std::size_t get_high_water_bytes(IMemoryManager &manager)
{
    std::size_t bytes = 0;
    std::ranges::for_each(manager.lifetime_manager()->high_water_mark(),
                          [&](const BlobInfo &block) { bytes += block.size; });
    return bytes;
}

Values normalize_on_cpu(const TensorShape &shape)
{
    Tensor               input  = make_filled_tensor(shape);
    Tensor               output = make_filled_tensor(shape);
    NENormalizationLayer layer;
    layer.configure(&input, &output, cross_map_normalization);
    layer.run();
    return read_values(output);
}
} // namespace

TEST_CASE_METHOD(DevicePoolFixture,
                 "device tensors change shape under a manager that is cleared and populated", "[cl]")
{
    const bool           grows    = GENERATE(false, true);
    const auto           internal = make_manager(manager->lifetime_manager()->mapping_type());
    CLNormalizationLayer layer(internal);
    input.allocator()->init(make_f32_info(TensorShape(1)));

    std::vector<std::size_t> sizes;
    for (const TensorShape &shape : grows ? std::array{TensorShape(12, 11, 3), TensorShape(67, 31, 15)}
                                          : std::array{TensorShape(256, 8, 12), TensorShape(11, 2, 3)})
    {
        input.info()->set_is_resizable(true).set_tensor_shape(shape);
        output.info()->set_is_resizable(true);
        group.manage(&input);
        group.manage(&output);
        layer.configure(&input, &output, cross_map_normalization);
        for (CLTensor *tensor : {&input, &output})
        {
            CHECK(tensor->info()->is_resizable());
            tensor->allocator()->allocate();
            CHECK_FALSE(tensor->info()->is_resizable());
        }
        for (const auto &each : {manager, internal})
        {
            each->populate(allocator, 1);
            CHECK(each->lifetime_manager()->are_all_finalized());
            CHECK(each->pool_manager()->num_pools() == 1);
        }

        group.acquire();
        upload(input);
        layer.run();
        const Values actual   = download(output);
        const Values expected = normalize_on_cpu(shape);
        CHECK(
            std::ranges::equal(actual, expected, [](float a, float b) { return std::abs(a - b) <= 1e-6f; }));
        group.release();

        for (const auto &each : {manager, internal})
        {
            each->clear();
            CHECK(each->lifetime_manager()->are_all_finalized());
            CHECK(each->pool_manager()->num_pools() == 0);
        }
        sizes.push_back(get_high_water_bytes(*manager));
    }
    CHECK((grows ? sizes[1] > sizes[0] : sizes[1] == sizes[0]));
}

TEST_CASE_METHOD(DevicePoolFixture,
                 "a function's scratch on the device follows its shapes, beside an acquired group", "[cl]")
{
    // A K this large is split, and the partial results use the scratch.
    constexpr unsigned int k_size = 5000;
    manager->populate(allocator, 1);
    CLGEMM      gemm(manager);
    std::size_t held = 0;
    for (const unsigned int rows : {1, 40})
    {
        CLTensor a = make_device_tensor(TensorShape(k_size, rows));
        CLTensor b = make_device_tensor(TensorShape(3, k_size), 1);
        group.manage(&output);
        gemm.configure(&a, &b, nullptr, &output, 1, 0);
        output.allocator()->allocate();
        const MemoryGroupResourceScope scope(group);
        gemm.run();

        const Values lhs   = download(a);
        const Values rhs   = download(b);
        float        first = 0;
        for (unsigned int index = 0; index < k_size; ++index)
        {
            first += lhs[index] * rhs[3 * index];
        }
        CHECK(download(output).front() == first);
        CHECK(manager->statistics().held_bytes > std::exchange(held, manager->statistics().held_bytes));
    }
    CHECK(held > 2 * output.info()->total_size());
}

TEST_CASE_METHOD(DevicePoolFixture,
                 "a pool that is released under queued kernels is reused, grown and freed safely", "[cl]")
{
    const TensorShape shape(300, 200);
    CLTensor          source = make_device_tensor(shape);
    CLTensor          result = make_device_tensor(shape, 1);
    CLActivationLayer fill;
    CLActivationLayer drain;
    manager->populate(allocator, 1);
    plan(shape);
    fill.configure(&source, &input, multiply_by_two);
    drain.configure(&output, &result, multiply_by_two);

    // Nothing that is queued after the barrier starts until the event is set.
    cl::UserEvent                gate(CLScheduler::get().context());
    const std::vector<cl::Event> gates{gate};
    CLScheduler::get().queue().enqueueBarrierWithWaitList(&gates);
    {
        const MemoryGroupResourceScope scope(group);
        fill.run();
        twice.run();
        drain.run();
    }
    for (const TensorShape &later : {shape, TensorShape(900, 200)})
    {
        plan(later);
        const MemoryGroupResourceScope scope(group);
        input.clear(CLScheduler::get().queue());
        output.clear(CLScheduler::get().queue());
    }
    manager->clear();
    gate.setStatus(CL_COMPLETE);
    CHECK(download(result) == scale_values(generate_pattern(shape), 8));
}

TEST_CASE_METHOD(DevicePoolFixture, "each managed tensor has a buffer of its own for the caller's kernels",
                 "[cl]")
{
    manager->populate(allocator, 1);
    plan(TensorShape(3));
    const MemoryGroupResourceScope scope(group);
    const Values                   values{1, 2, 3};
    Values                         results(3);
    CLScheduler::get().queue().enqueueWriteBuffer(input.cl_buffer(), CL_TRUE, 0, 3 * sizeof(float),
                                                  values.data());
    twice.run();
    CLScheduler::get().queue().enqueueReadBuffer(output.cl_buffer(), CL_TRUE, 0, 3 * sizeof(float),
                                                 results.data());
    CHECK(results == Values{2, 4, 6});
}

TEST_CASE_METHOD(DevicePoolFixture,
                 "more than the device's largest buffer is an error, and a smaller shape then runs", "[cl]")
{
    const std::size_t largest = CLKernelLibrary::get().get_device().getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>();
    const TensorShape huge(1 << 20, largest / (1 << 20));
    CLTensor          alone;
    alone.allocator()->init(make_f32_info(huge));
    CHECK_THROWS_WITH(alone.allocator()->allocate(),
                      contains_text("out of device memory") && contains_text(std::to_string(largest)));

    manager->populate(allocator, 1);
    input.allocator()->init(make_f32_info(huge));
    group.manage(&input);
    input.allocator()->allocate();
    CHECK_THROWS_WITH(group.acquire(), contains_text("out of device memory"));
    plan(TensorShape(5));
    const MemoryGroupResourceScope scope(group);
    upload(input);
    twice.run();
    CHECK(download(output) == scale_values(generate_pattern(TensorShape(5)), 2));
}

TEST_CASE_METHOD(DevicePoolFixture, "host pools and device tensors do not mix", "[cl]")
{
    Allocator host;
    plan(TensorShape(5));
    manager->populate(host, 1);
    CHECK_THROWS_WITH(group.acquire(), contains_text("CLBufferAllocator"));

    manager->clear();
    manager->populate(allocator, 1);
    MemoryGroup other(manager);
    Tensor      tensor;
    manage_and_allocate(other, tensor, TensorShape(5));
    CHECK_THROWS_WITH(other.acquire(), contains_text("no host address"));
}

TEST_CASE("a device tensor starts as zeros, and has an address only while it is mapped", "[cl]")
{
    CLTensor tensor;
    tensor.allocator()->init(make_f32_info(TensorShape(4, 2)));
    CHECK_THROWS_WITH(tensor.map(), contains_text("has no memory"));
    tensor.allocator()->allocate();
    CHECK(tensor.buffer() == nullptr);
    CHECK(download(tensor) == Values(8));

    CLSubTensor       row(&tensor, TensorShape(4, 1), Coordinates(0, 1));
    CLActivationLayer layer;
    layer.configure(CLKernelLibrary::get().get_compile_context(), &row, nullptr,
                    ActivationLayerInfo(ActivationFunction::LINEAR, 0, 1));
    row.map();
    CHECK(row.buffer() == tensor.buffer());
    CHECK_THROWS_WITH(row.map(), contains_text("already mapped"));
    CHECK_THROWS_WITH(layer.run(), contains_text("CLActivationLayer") && contains_text("is mapped"));
    row.unmap();
    layer.run();
    CHECK(download(tensor) == Values{0, 0, 0, 0, 1, 1, 1, 1});
}

TEST_CASE("a function obeys the access flags of imported buffers", "[cl]")
{
    const auto import_buffer = [](cl_mem_flags flags)
    {
        CLTensor tensor;
        tensor.allocator()->init(make_f32_info(TensorShape(4)));
        REQUIRE(tensor.allocator()->import_memory(cl::Buffer(CLScheduler::get().context(), flags, 16)));
        upload(tensor);
        return tensor;
    };
    CLTensor          read_only  = import_buffer(CL_MEM_READ_ONLY);
    CLTensor          write_only = import_buffer(CL_MEM_WRITE_ONLY);
    CLActivationLayer layer;
    layer.configure(&read_only, nullptr, multiply_by_two);
    CHECK_THROWS_WITH(layer.run(), contains_text("CLActivationLayer") && contains_text("CL_MEM_READ_ONLY"));
    layer.configure(&write_only, nullptr, multiply_by_two);
    CHECK_THROWS_WITH(layer.run(), contains_text("CL_MEM_WRITE_ONLY"));
    layer.configure(&read_only, &write_only, multiply_by_two);
    layer.run();
    CHECK(download(write_only) == scale_values(generate_pattern(TensorShape(4)), 2));
}

TEST_CASE("an imported buffer is shared, checked, and released", "[cl]")
{
    const cl::Buffer buffer(CLScheduler::get().context(), CL_MEM_READ_WRITE, 4096);
    const cl_uint    before = get_reference_count<CL_MEM_REFERENCE_COUNT>(buffer);
    {
        CLTensor whole;
        whole.allocator()->init(make_f32_info(TensorShape(1025)));
        CHECK_THAT(whole.allocator()->import_memory(cl::Buffer()).error_description(), contains_text("null"));
        CHECK_THAT(whole.allocator()->import_memory(buffer).error_description(), contains_text("4096 bytes"));
        whole.allocator()->init(make_f32_info(TensorShape(1024)));
        const cl::Buffer foreign(cl::Context(CLKernelLibrary::get().get_device()), CL_MEM_READ_WRITE, 4096);
        CHECK_THAT(whole.allocator()->import_memory(foreign).error_description(),
                   contains_text("another context"));
        REQUIRE(whole.allocator()->import_memory(buffer));

        // A sub-buffer's overlap with its parent is seen.
        const cl_buffer_region half{2048, 2048};
        CLTensor               part;
        part.allocator()->init(make_f32_info(TensorShape(512)));
        REQUIRE(part.allocator()->import_memory(
            cl::Buffer(buffer).createSubBuffer(0, CL_BUFFER_CREATE_TYPE_REGION, &half)));
        CLSubTensor       middle(&whole, TensorShape(512), Coordinates(256));
        CLActivationLayer layer;
        layer.configure(&middle, &part, multiply_by_two);
        CHECK_THROWS_WITH(layer.run(), contains_text("shares memory"));
        part.map(); // Destroying it unmaps it.
    }
    CHECK(get_reference_count<CL_MEM_REFERENCE_COUNT>(buffer, before) == before);
}
} // namespace arm_compute::test
