// Tensors that share one OpenCL buffer.
#include "arm_compute/runtime/CL/CLSubTensor.h"
#include "tests/unit/cl/SketchFixture.h"
#include "tests/unit/graph/GraphFixture.h"

namespace arm_compute::test
{
namespace
{
/// Three live tensors of 4,096 bytes in one acquired pool.
struct SharedPoolFixture
{
    SharedPoolFixture()
    {
        manager->populate(allocator, 1);
        for (std::size_t index = 0; index < tensors.size(); ++index)
        {
            tensors[index].allocator()->init(runtime_fixture::make_f32_info(shape));
            group.manage(&tensors[index], "t" + std::to_string(index));
        }
        std::ranges::for_each(tensors, [](CLTensor &tensor) { tensor.allocator()->allocate(); });
        group.acquire();
        runtime_fixture::upload(tensors[0]);
    }

    const TensorShape                      shape{1024};
    CLBufferAllocator                      allocator;
    std::shared_ptr<MemoryManagerOnDemand> manager = runtime_fixture::make_manager();
    MemoryGroup                            group{manager};
    std::array<CLTensor, 3>                tensors;
};

/// A program's own tensor class, on a buffer that it is given.
class CustomDeviceTensor final : public ICLTensor
{
public:
    CustomDeviceTensor(const cl::Buffer &buffer, const TensorInfo &info) : _buffer(buffer), _info(info) {}

    ITensorInfo      *info() const override { return &_info; }
    ITensorInfo      *info() override { return &_info; }
    const cl::Buffer &cl_buffer() const override { return _buffer; }

protected:
    std::uint8_t *do_map(cl::CommandQueue &queue, bool blocking) override
    {
        return static_cast<std::uint8_t *>(
            queue.enqueueMapBuffer(_buffer, blocking, CL_MAP_WRITE, 0, _info.total_size()));
    }
    void do_unmap(cl::CommandQueue &queue) override { queue.enqueueUnmapMemObject(_buffer, buffer()); }

private:
    cl::Buffer         _buffer;
    mutable TensorInfo _info;
};
} // namespace

TEST_CASE("sub-tensors of one parent are mapped and unmapped independently", "[cl][mapping]")
{
    const TensorShape row_shape(4, 1);
    CLTensor          parent = runtime_fixture::make_device_tensor(TensorShape(4, 2));
    CLSubTensor       first(&parent, row_shape, Coordinates(0, 0));
    CLSubTensor       second(&parent, row_shape, Coordinates(0, 1));
    CLSubTensor       nested(&second, TensorShape(2, 1), Coordinates(1, 0));
    first.map(false);
    second.map();
    nested.map();
    parent.map();
    runtime_fixture::write_pattern(first, 1);
    first.unmap();
    first.unmap();
    parent.unmap();
    nested.unmap();
    REQUIRE(second.buffer() != nullptr);
    runtime_fixture::write_pattern(second, 2);
    second.unmap();
    CHECK(parent.buffer() == nullptr);
    CHECK(runtime_fixture::download(first) == runtime_fixture::generate_pattern(row_shape, 1));
    CHECK(runtime_fixture::download(second) == runtime_fixture::generate_pattern(row_shape, 2));

    first.map();
    parent.unmap();
    CHECK(first.buffer() == nullptr);
    CHECK_NOTHROW(first.map());
}

TEST_CASE_METHOD(SharedPoolFixture, "managed tensors have disjoint sub-buffers of their own sizes",
                 "[cl][mapping]")
{
    std::vector<std::size_t> offsets;
    for (const CLTensor &tensor : tensors)
    {
        CHECK(tensor.cl_buffer().getInfo<CL_MEM_SIZE>() == 4096);
        CHECK(tensor.cl_buffer().getInfo<CL_MEM_ASSOCIATED_MEMOBJECT>()() == tensor.cl_buffer_range().buffer);
        offsets.push_back(tensor.cl_buffer().getInfo<CL_MEM_OFFSET>());
    }
    std::ranges::sort(offsets);
    CHECK(offsets == std::vector<std::size_t>{0, 4096, 8192});

    tensors[0].info()->set_is_resizable(true).set_tensor_shape(TensorShape(10));
    tensors[0].allocator()->allocate();
    CHECK(tensors[0].cl_buffer().getInfo<CL_MEM_SIZE>() == 40);
}

TEST_CASE_METHOD(SharedPoolFixture, "a function names a mapped tensor of its operands' pool", "[cl][mapping]")
{
    CLActivationLayer layer;
    layer.configure(tensors.data(), &tensors[1], runtime_fixture::multiply_by_two);
    tensors[2].map();
    CHECK_THROWS_WITH(layer.run(), contains_text("CLActivationLayer") && contains_text("tensor 't2'") &&
                                       contains_text("is mapped"));
    CHECK_THROWS_WITH(tensors[1].clear(CLScheduler::get().queue()), contains_text("tensor 't2'"));
    CHECK(runtime_fixture::can_reshape());

    SECTION("until it is unmapped")
    {
        tensors[2].unmap();
    }
    SECTION("until its group is released")
    {
        group.release();
        group.acquire();
        runtime_fixture::upload(tensors[0]);
        runtime_fixture::upload(tensors[2]);
    }
    layer.run();
    CHECK(runtime_fixture::download(tensors[1]) ==
          runtime_fixture::scale_values(runtime_fixture::generate_pattern(shape), 2));
}

TEST_CASE_METHOD(SharedPoolFixture, "a function names a mapped tensor of its operands' parent buffer",
                 "[cl][mapping]")
{
    CLTensor imported;
    imported.allocator()->init(runtime_fixture::make_f32_info(shape));
    REQUIRE(imported.allocator()->import_memory(tensors[0].cl_buffer()));
    CustomDeviceTensor custom(tensors[1].cl_buffer(), runtime_fixture::make_f32_info(TensorShape(77)));
    CLActivationLayer  layer;
    layer.configure(&imported, nullptr, runtime_fixture::multiply_by_two);
    custom.map();
    CHECK_THROWS_WITH(layer.run(), contains_text("77") && contains_text("is mapped"));
    custom.unmap();
    layer.run();
    CHECK(runtime_fixture::download(imported) ==
          runtime_fixture::scale_values(runtime_fixture::generate_pattern(shape), 2));
}

TEST_CASE_METHOD(SharedPoolFixture, "a session names a mapped tensor of its buffers' pool", "[cl][mapping]")
{
    GraphBuilder graph;
    graph.mark_output(graph("Neg", {graph.add_f32_input("x", 1)}));
    Session session{Model(graph, Device::OpenCl)};
    tensors[2].map();
    if (GENERATE(false, true))
    {
        session.set_input("x", DataType::F32, {1024}, tensors[0].cl_buffer());
    }
    else
    {
        session.set_input("x", Array({1024}, runtime_fixture::generate_pattern(shape)));
        session.bind_output(graph.outputs.front().name, tensors[1].cl_buffer());
    }
    CHECK_THROWS_WITH(session.run(), contains_text("tensor 't2'") && contains_text("is mapped"));
    tensors[2].unmap();
    session.bind_output(graph.outputs.front().name, tensors[1].cl_buffer());
    session.run();
    CHECK(runtime_fixture::download(tensors[1]) ==
          runtime_fixture::scale_values(runtime_fixture::generate_pattern(shape), -1));
}

TEST_CASE_METHOD(SharedPoolFixture, "a sketch names a mapped tensor of its tensors' pool", "[cl][mapping]")
{
    SketchFixture      sketch;
    ITensorInfo *const input = sketch.input(shape);
    sketch.output(sketch.add(input, input));
    sketch.allocate();
    REQUIRE(sketch.tensor(input).allocator()->import_memory(tensors[0].cl_buffer()));
    ClWorkloadRuntime runtime;
    REQUIRE(runtime.configure(sketch.sketch));
    tensors[2].map();
    CHECK_THAT(runtime.run(sketch.tensors()).error_description(), contains_text("tensor 't2'"));
    tensors[2].unmap();
    CHECK(runtime.run(sketch.tensors()));
}
} // namespace arm_compute::test
