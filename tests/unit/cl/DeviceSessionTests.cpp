#include "tests/unit/cl/DeviceFixture.h"
#include "tests/unit/graph/GraphFixture.h"

namespace arm_compute::test
{
namespace
{
template <typename T>
cl::Buffer make_buffer(std::vector<T> values)
{
    return {CLScheduler::get().context(), CL_MEM_COPY_HOST_PTR, values.size() * sizeof(T), values.data()};
}

Floats read_floats(const cl::Buffer &buffer)
{
    Floats values(buffer.getInfo<CL_MEM_SIZE>() / sizeof(float));
    CLScheduler::get().queue().enqueueReadBuffer(buffer, CL_TRUE, 0, values.size() * sizeof(float),
                                                 values.data());
    return values;
}
} // namespace

TEST_CASE("over 50 image sizes no program is built after the first", "[cl]")
{
    // At the first size the residual is fused and the reshape is a view, which at others they are not.
    GraphBuilder      g;
    const std::string features = g.add_conv(g("Relu", {g.add_conv(g.add_f32_input("x"), 3, 8)}), 8, 8, 3, 8);
    const std::string sum =
        g("Add", {g.add_conv(features, 8, 12, 1), g("GlobalAveragePool", {g.add_conv(features, 8, 12, 1)})});
    g.mark_output(g("Softmax", {g("Flatten", {g("MaxPool", {sum}, {{"kernel_shape", {1, 1}}})})}));

    CLScheduler::get().default_reinit();
    Session    session{Model(g, Device::OpenCl)};
    const auto programs = [] { return CLKernelLibrary::get().get_built_programs().size(); };
    check_run(session, g, {{"x", generate_random_floats({1, 3, 1, 1})}});
    const std::size_t first = programs();
    for (std::int64_t size = 2; size <= 50; ++size)
    {
        check_run(session, g, {{"x", generate_random_floats({1 + size % 2, 3, size, 53 - size})}});
    }
    CHECK(programs() == first);
}

TEST_CASE("a model builds all of its programs when it is created", "[cl]")
{
    GraphBuilder g;
    g.mark_output(g("Conv", {g.add_conv(g.add_f32_input("x"), 8, 8, 3, 8), g.add_weights({8, 1, 3, 3})},
                    {{"group", 8}, {"strides", {2, 2}}}));

    CLScheduler::get().default_reinit();
    Session           session{Model(g, Device::OpenCl)};
    const std::size_t programs = CLKernelLibrary::get().get_built_programs().size();
    check_run(session, g, {{"x", generate_random_floats({1, 8, 9, 7})}});
    CHECK(CLKernelLibrary::get().get_built_programs().size() == programs);
}

TEST_CASE("a session reads and writes the caller's buffers", "[cl]")
{
    GraphBuilder      g;
    const std::string count = g.add_input("count", DataType::S64, {1});
    g.mark_output(
        g.add_node("Neg", {g("Slice", {g.add_f32_input("x", 1), g.add_int64_list({0}), count})}, {}, "y"));
    const cl::Buffer input  = make_buffer(Floats{1, 2, 3});
    const cl::Buffer output = make_buffer(Floats{0, 0, 9});
    const cl_uint    before = runtime_fixture::get_reference_count<CL_MEM_REFERENCE_COUNT>(output);
    {
        Session session{Model(g, Device::OpenCl)};
        CHECK_THROWS_WITH(session.set_input("x", DataType::F32, {4}, input),
                          contains_text("needs 16 bytes, but its buffer has 12"));
        session.set_input("x", DataType::F32, {3}, input);
        session.set_input(count, DataType::S64, {1}, make_buffer(std::vector<std::int64_t>{2}));
        session.bind_output("y", output);
        session.run();
        CHECK(read_floats(output) == Floats{-1, -2, 9});
        CHECK(session.output("y").shape() == Shape{2});

        session.bind_output("y", input);
        CHECK_THROWS_WITH(session.run(), contains_text("overlaps that of 'x'"));
        session.bind_output("y", make_buffer(Floats{0}));
        CHECK_THROWS_WITH(session.run(), contains_text("needs 8 bytes, but is bound to 4"));

        const cl::Context &context = CLScheduler::get().context();
        CHECK_THROWS_WITH(session.bind_output("y", cl::Buffer(context, CL_MEM_READ_ONLY, 8)),
                          contains_text("output 'y'") && contains_text("read-only"));
        CHECK_THROWS_WITH(
            session.set_input("x", DataType::F32, {2}, cl::Buffer(context, CL_MEM_WRITE_ONLY, 8)),
            contains_text("input 'x'") && contains_text("write-only"));

        session.bind_output("y", cl::Buffer());
        session.set_input("x", Array({2}, Floats{5, 6}));
        session.run();
        CHECK(to_floats(session.output("y")) == Floats{-5, -6});
        CHECK(read_floats(input) == Floats{1, 2, 3});
    }
    CHECK(runtime_fixture::get_reference_count<CL_MEM_REFERENCE_COUNT>(output, before) == before);

    Session on_cpu{Model(g)};
    CHECK_THROWS_WITH(on_cpu.set_input("x", DataType::F32, {3}, input),
                      contains_text("input 'x'") && contains_text("runs on the CPU"));
}

TEST_CASE("a model and its session release all of their device objects", "[cl]")
{
    GraphBuilder g;
    g.mark_output(g.add_conv(g.add_conv(g.add_f32_input("x"), 3, 4), 4, 4));
    const auto         use = [&] { check_and_get_plan(g, {{"x", generate_random_floats({1, 3, 9, 9})}}); };
    const cl::Context &context = CLScheduler::get().context();
    use();
    const cl_uint with_programs = runtime_fixture::get_reference_count<CL_CONTEXT_REFERENCE_COUNT>(context);
    use();
    CHECK(runtime_fixture::get_reference_count<CL_CONTEXT_REFERENCE_COUNT>(context, with_programs) ==
          with_programs);
}

TEST_CASE("a model stays on its context when the scheduler moves to another", "[cl]")
{
    GraphBuilder g;
    g.mark_output(g.add_conv(g.add_conv(g.add_f32_input("x"), 3, 4), 4, 4));
    const Model model(g, Device::OpenCl);
    CLScheduler::get().default_reinit();
    Session session(model);
    check_run(session, g, {{"x", generate_random_floats({1, 3, 9, 9})}});
    CHECK(CLScheduler::get().statistics().launches == 0);
}
} // namespace arm_compute::test
