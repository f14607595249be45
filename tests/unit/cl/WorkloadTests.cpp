// The interface of sketches and of their runtime.

#include "tests/unit/cl/SketchFixture.h"

#include <ranges>

namespace arm_compute::test
{
namespace
{
struct TwoConvolutions : SketchFixture
{
    TwoConvolutions()
    {
        runtime.configure(sketch).throw_if_error();
        allocate();
    }

    std::size_t arena_buffers()
    {
        return std::ranges::count(runtime.plan().buffers, graph::PlannedBuffer::Kind::Arena,
                                  &graph::PlannedBuffer::kind);
    }

    void resize_image(const TensorShape &shape)
    {
        image->set_tensor_shape(shape);
        allocate();
    }

    Info              image  = input(TensorShape(4, 6, 5));
    Info              middle = convolve(image);
    Info              result = output(convolve(middle, 1));
    ClWorkloadRuntime runtime;
};

std::string get_tensor_name(const ITensorInfo *info)
{
    return "tensor " + std::to_string(info->id());
}

std::size_t program_count()
{
    return CLKernelLibrary::get().get_built_programs().size();
}
} // namespace

TEST_CASE_METHOD(TwoConvolutions, "an auxiliary tensor may be left to the runtime", "[cl][fusion]")
{
    const std::vector<std::tuple<CLTensor *, TensorInfo, AuxMemoryInfo>> auxiliaries =
        runtime.get_auxiliary_tensors();
    REQUIRE(auxiliaries.size() == 1);
    CHECK(std::get<1>(auxiliaries[0]).tensor_shape() == TensorShape(4, 6, 5));
    CHECK(std::get<1>(auxiliaries[0]).data_layout() == DataLayout::NHWC);
    CHECK(std::get<2>(auxiliaries[0]).size == 480);
    CHECK(check(runtime) == 2);
    CHECK(arena_buffers() == 1);
}

TEST_CASE_METHOD(TwoConvolutions, "an auxiliary tensor's own memory is used while it is large enough",
                 "[cl][fusion]")
{
    const auto [auxiliary, info, memory] = runtime.get_auxiliary_tensors().at(0);
    auxiliary->allocator()->init(info, memory.alignment);
    if (GENERATE(true, false))
    {
        auxiliary->allocator()->allocate();
    }
    else
    {
        REQUIRE(auxiliary->allocator()->import_memory(
            cl::Buffer(CLScheduler::get().context(), CL_MEM_READ_WRITE, memory.size)));
    }
    for (const auto &[shape, fits] :
         {std::pair(TensorShape(4, 6, 5), true), {TensorShape(4, 9, 9), false}, {TensorShape(4, 2, 7), true}})
    {
        resize_image(shape);
        CHECK(check(runtime) == 2);
        CHECK(arena_buffers() == (fits ? 0 : 1));
        CHECK((runtime_fixture::download(*auxiliary) == expected(middle)) == fits);
        CHECK(runtime.get_auxiliary_tensors().at(0).second.size == shape.total_size() * sizeof(float));
    }
}

TEST_CASE_METHOD(TwoConvolutions, "a runtime holds nothing for an auxiliary tensor that has memory",
                 "[cl][fusion]")
{
    const auto statistics = [&] { return runtime.memory_manager().statistics(); };
    const bool has_run    = GENERATE(false, true);
    if (has_run)
    {
        check(runtime);
        CHECK(statistics().held_bytes >= 480);
    }
    runtime.get_auxiliary_tensors().at(0).first->allocator()->allocate();
    check(runtime);
    CHECK(statistics().held_bytes == 0);
    CHECK((statistics().peak_bytes > 0) == has_run);

    // Alternating sizes do not make the pool shrink and grow.
    resize_image(TensorShape(4, 9, 9));
    check(runtime);
    const std::size_t held = statistics().held_bytes;
    resize_image(TensorShape(4, 6, 5));
    check(runtime);
    CHECK(statistics().held_bytes == held);
    runtime.memory_manager().trim();
    CHECK(statistics().held_bytes == 0);
}

TEST_CASE_METHOD(TwoConvolutions, "a manager plans the auxiliary tensors that have no memory", "[cl][fusion]")
{
    const auto        manager = runtime_fixture::make_manager();
    CLBufferAllocator allocator;
    ClWorkloadRuntime managed(manager);
    REQUIRE(managed.configure(sketch));
    CHECK_THAT(managed.run(tensors()).error_description(), contains_text("populate"));
    manager->populate(allocator, 1);
    CHECK(check(managed) == 2);
}

TEST_CASE_METHOD(SketchFixture,
                 "a runtime builds nothing for new sizes, even where the fused kernel does not support them",
                 "[cl][fusion]")
{
    const Info image = input(TensorShape(4, 6, 5));
    const Info other = input(TensorShape(4, 6, 5));
    output(tanh(add(convolve(image), other)));
    check();
    ClWorkloadRuntime runtime;
    REQUIRE(runtime.configure(sketch));
    const std::size_t programs = program_count();
    for (unsigned int side = 1; side <= 20; ++side)
    {
        // At every fourth size the convolution's result is broadcast, so the operators run one by one.
        const bool is_broadcast = side % 4 == 0;
        image->set_tensor_shape(TensorShape(4, side, 21 - side, is_broadcast ? 1 : 2));
        other->set_tensor_shape(TensorShape(4, side, 21 - side, 2));
        allocate();
        CHECK(check(runtime) == (is_broadcast ? 3 : 1));
    }
    CHECK(program_count() == programs);
}

TEST_CASE_METHOD(TwoConvolutions, "tensors may be given in any order", "[cl][fusion]")
{
    check(runtime);
    const runtime_fixture::Values expected_values = runtime_fixture::download(tensor(result));
    std::vector<CLTensor *>       tensor_list     = tensors();
    for (std::size_t iteration = 0; iteration < tensor_list.size(); ++iteration)
    {
        std::rotate(tensor_list.begin(), tensor_list.begin() + 1, tensor_list.end());
        for (const auto &order : {tensor_list, std::vector(tensor_list.rbegin(), tensor_list.rend())})
        {
            runtime_fixture::upload(tensor(result));
            REQUIRE(runtime.run(order));
            CHECK(runtime_fixture::download(tensor(result)) == expected_values);
        }
    }
}

TEST_CASE_METHOD(TwoConvolutions, "a tensor that is missing or mismatched is named", "[cl][fusion]")
{
    const auto error_with = [&](const ITensorInfo *replaced, CLTensor *replacement)
    {
        std::vector<CLTensor *> tensor_list = tensors();
        std::erase_if(tensor_list, [&](const CLTensor *tensor)
                      { return replaced != nullptr && tensor->info()->id() == replaced->id(); });
        tensor_list.insert(tensor_list.end(), replacement != nullptr ? 1 : 0, replacement);
        return runtime.run(tensor_list).error_description();
    };
    const auto error_as = [&](const ITensorInfo *replaced, const ITensorInfo &info, bool is_allocated = true)
    {
        CLTensor replacement;
        replacement.allocator()->init(info);
        if (is_allocated)
        {
            replacement.allocator()->allocate();
        }
        return error_with(replaced, &replacement);
    };
    CHECK_THAT(error_with(image, nullptr),
               contains_text(get_tensor_name(image) + " (src of GpuConv2d) is missing"));
    CHECK_THAT(error_with(result, nullptr),
               contains_text(get_tensor_name(result) + " (dst of GpuOutput) is missing"));
    CHECK_THAT(error_as(image, TensorInfo(*image).set_data_type(DataType::S32)),
               contains_text(get_tensor_name(image)) && contains_text("S32"));
    CHECK_THAT(error_as(image, TensorInfo(*image).set_tensor_shape(TensorShape(3, 6, 5))),
               contains_text(get_tensor_name(image)) && contains_text("4 input channels"));
    CHECK_THAT(error_as(result, TensorInfo(*result).set_tensor_shape(TensorShape(4, 5, 6))),
               contains_text(get_tensor_name(result)) && contains_text("must be 4x6x5"));
    CHECK_THAT(error_as(result, *result, false),
               contains_text(get_tensor_name(result)) && contains_text("has no memory"));
    CHECK_THAT(error_as(nullptr, *image),
               contains_text("two tensors were given for " + get_tensor_name(image)));
    CHECK_THAT(error_as(nullptr, runtime_fixture::make_f32_info(TensorShape(2))), contains_text("has no id"));
    CHECK_THAT(error_as(nullptr, *context.create_tensor_info(*image)),
               contains_text("is no input or output"));
    CHECK_THAT(runtime.run({nullptr}).error_description(), contains_text("entry 0 of the tensors is null"));

    CLTensor alias;
    alias.allocator()->init(*result);
    REQUIRE(alias.allocator()->import_memory(tensor(image).cl_buffer()));
    CHECK_THAT(error_with(result, &alias), contains_text("shares memory with " + get_tensor_name(image)));
    CHECK(check(runtime) == 2);
}

TEST_CASE_METHOD(SketchFixture, "tensors may lie in one buffer if only inputs overlap", "[cl][fusion]")
{
    const TensorShape shape(4);
    const Info        x = input(shape);
    const Info        y = input(shape);
    const std::array  infos{x, y, output(add(x, y)), output(multiply(x, y))};
    ClWorkloadRuntime runtime;
    REQUIRE(runtime.configure(sketch));
    const CLTensor whole = runtime_fixture::make_device_tensor(TensorShape(32));

    const auto error_at = [&](const std::array<std::size_t, 4> &starts)
    {
        std::array<CLTensor, 4> views;
        for (std::size_t view_index = 0; view_index < views.size(); ++view_index)
        {
            TensorInfo info(*infos[view_index]);
            info.extend_padding(PaddingSize(0, 0, 0, starts[view_index]));
            views[view_index].allocator()->init(info);
            REQUIRE(views[view_index].allocator()->import_memory(whole.cl_buffer()));
        }
        return runtime.run({&views[0], &views[1], &views[2], &views[3]}).error_description();
    };
    const auto names_overlap = [&](std::size_t written, std::size_t other)
    {
        return contains_text(get_tensor_name(infos[written]) + " (dst of GpuOutput) shares memory with " +
                             get_tensor_name(infos[other]));
    };
    CHECK(error_at({4, 5, 0, 9}).empty());
    CHECK(error_at({8, 8, 4, 0}).empty());
    CHECK_THAT(error_at({4, 5, 0, 8}), names_overlap(3, 1));
    CHECK_THAT(error_at({3, 9, 0, 20}), names_overlap(2, 0));
    CHECK_THAT(error_at({0, 0, 12, 9}), names_overlap(3, 2));
}

TEST_CASE_METHOD(SketchFixture, "a rejected operator leaves the sketch unchanged", "[cl][fusion]")
{
    const Info       x         = input(TensorShape(4, 3));
    const Info       other     = context.create_tensor_info(TensorShape(5, 3), 1, DataType::F32);
    const TensorInfo plain     = runtime_fixture::make_f32_info(TensorShape(4, 3));
    const auto       get_error = [](const Status &status) { return status.error_description(); };
    CHECK_THROWS_WITH(GpuAdd::create_op(sketch, x, other), contains_text("GpuAdd") &&
                                                               contains_text("do not broadcast") &&
                                                               contains_text("rhs 5x3"));
    CHECK_THAT(get_error(GpuAdd::validate_op(sketch, x, nullptr)), contains_text("rhs is null"));
    CHECK(GpuAdd::is_supported_op(context, x, &plain));
    CHECK_THAT(get_error(GpuAdd::validate_op(sketch, x, &plain)), contains_text("rhs has no id"));
    CHECK_THAT(get_error(GpuAdd::validate_op(sketch, x, x, other)), contains_text("dst is 5x3"));
    CHECK_THAT(get_error(GpuOutput::validate_op(sketch, x, x)), contains_text("a tensor of its own"));
    CHECK_THAT(get_error(GpuOutput::is_supported_op(context, x, nullptr)), contains_text("dst is null"));
    CHECK_THAT(get_error(GpuClamp::validate_op(sketch, x, ClampAttributes().min_val(1))),
               contains_text("min_val is 1"));
    CHECK_THAT(get_error(GpuCast::validate_op(sketch, x, CastAttributes())), contains_text("UNKNOWN"));
    CHECK_THAT(get_error(GpuResize::validate_op(sketch, x, ResizeAttributes())),
               contains_text("must be positive"));
    CHECK_THAT(get_error(GpuReshape::validate_op(sketch, x, ReshapeAttributes().shape(TensorShape(11)))),
               contains_text("11"));
    CHECK_THAT(get_error(GpuConv2d::validate_op(sketch, x, other, nullptr, Conv2dAttributes())),
               contains_text("weights is NCHW"));

    ClWorkloadRuntime runtime;
    CHECK_THAT(get_error(runtime.run({})), contains_text("configure() first"));
    CHECK_THAT(get_error(runtime.configure(sketch)), contains_text("has no output"));
    output(add(x, x));
    CHECK(check() == 1);
}

TEST_CASE("a program of late 2022 names its results and pairs its auxiliary tensors", "[cl][fusion]")
{
    CLCompileContext   compile_context = CLKernelLibrary::get().get_compile_context();
    GpuWorkloadContext context{&compile_context};
    GpuWorkloadSketch  sketch{&context};
    const TensorShape  shape(8, 2, 1);
    TensorInfo         x             = sketch.create_tensor_info(shape, 1, DataType::F32);
    TensorInfo         doubled       = sketch.create_tensor_info();
    TensorInfo         stored        = sketch.create_tensor_info();
    TensorInfo         probabilities = sketch.create_tensor_info();
    TensorInfo         last          = sketch.create_tensor_info();
    GpuAdd::create_op(sketch, &x, &x, &doubled);
    GpuOutput::create_op(sketch, &doubled, &stored);
    GpuSoftmax::create_op(sketch, &doubled, &probabilities, SoftmaxAttributes().beta(0));
    GpuAdd::create_op(sketch, &probabilities, &probabilities, &last);

    ClWorkloadRuntime runtime;
    REQUIRE(runtime.configure(sketch));
    REQUIRE(runtime.get_auxiliary_tensors().size() == 1);
    for (auto &data : runtime.get_auxiliary_tensors())
    {
        data.first->allocator()->init(*data.first->info(), data.second.alignment);
        data.first->allocator()->allocate();
    }
    std::array<CLTensor, 4> tensors;
    for (const auto [tensor, info] : std::views::zip(tensors, std::array{&x, &stored, &last, &probabilities}))
    {
        tensor.allocator()->init(*info);
        tensor.allocator()->allocate();
    }
    runtime_fixture::upload(tensors[0]);
    REQUIRE(runtime.run({&tensors[0], &tensors[1], &tensors[2]}));
    CHECK(runtime_fixture::download(tensors[1]) ==
          runtime_fixture::scale_values(runtime_fixture::generate_pattern(shape), 2));
    CHECK(runtime_fixture::download(tensors[2]) == runtime_fixture::Values(16, 0.25f));

    // A result between two kernels may be given a tensor too.
    REQUIRE(runtime.run({&tensors[0], &tensors[1], &tensors[2], &tensors[3]}));
    CHECK(runtime_fixture::download(tensors[3]) == runtime_fixture::Values(16, 0.125f));
}

TEST_CASE_METHOD(SketchFixture, "a MatMul's operands may be transposed", "[cl][fusion]")
{
    const Info lhs     = input(TensorShape(3, 2));
    const Info product = context.create_tensor_info();
    GpuMatMul::create_op(sketch, lhs, lhs, product, MatMulAttributes().adj_lhs(true), GpuMatMulSettings());
    CHECK(GpuMatMul::validate_op(sketch, lhs, lhs, MatMulAttributes().adj_rhs(true), GpuMatMulSettings()));
    CHECK_FALSE(GpuMatMul::validate_op(sketch, lhs, lhs, MatMulAttributes(), GpuMatMulSettings()));

    ClWorkloadRuntime runtime;
    REQUIRE(runtime.configure(sketch));
    allocate();
    CLTensor result;
    result.allocator()->init(*product);
    result.allocator()->allocate();
    REQUIRE(runtime.run({&tensor(lhs), &result}));
    const runtime_fixture::Values a = expected(lhs);
    CHECK(product->tensor_shape() == TensorShape(3, 3));
    CHECK(runtime_fixture::download(result).at(1) == a[0] * a[1] + a[3] * a[4]);
}

TEST_CASE_METHOD(SketchFixture, "the plan shows each group with its source", "[cl][fusion]")
{
    output(softmax(tanh(convolve(input(TensorShape(4, 3, 3))))));
    ClWorkloadRuntime runtime;
    REQUIRE(runtime.configure(sketch));
    CHECK_THAT(describe_kernels(runtime.plan()), contains_text("kernel 0: GpuConv2d+GpuTanh") &&
                                                     contains_text("void run_fused_epilogue(") &&
                                                     contains_text("kernel 1: GpuSoftmax"));
}

TEST_CASE("after the scheduler starts again, new objects use nothing of the old context", "[cl][fusion]")
{
    cl::Context old_context;
    {
        TwoConvolutions earlier;
        earlier.check(earlier.runtime);
        old_context = CLScheduler::get().context();
        CLScheduler::get().default_reinit();
        CHECK_THAT(ClWorkloadRuntime().configure(earlier.sketch).error_description(),
                   contains_text("not the scheduler's"));

        TwoConvolutions later;
        CHECK(later.check(later.runtime) == 2);
        earlier.allocate();
        CHECK_THAT(earlier.runtime.run(earlier.tensors()).error_description(),
                   contains_text("belongs to another OpenCL context"));
    }
    SketchFixture latest;
    latest.output(latest.tanh(latest.convolve(latest.convolve(latest.input(TensorShape(4, 3, 3))))));
    CHECK(latest.check() == 2);
    for (const auto &[name, program] : CLKernelLibrary::get().get_built_programs())
    {
        CHECK(program.getInfo<CL_PROGRAM_CONTEXT>()() == CLScheduler::get().context()());
    }
    CHECK(runtime_fixture::get_reference_count<CL_CONTEXT_REFERENCE_COUNT>(old_context, 1) == 1);
}

TEST_CASE_METHOD(SketchFixture, "a checked manager sees a runtime's reads and writes", "[cl][fusion]")
{
    const Info        x      = input(TensorShape(4, 3));
    const Info        stored = output(tanh(add(x, x)));
    ClWorkloadRuntime runtime;
    REQUIRE(runtime.configure(sketch));
    allocate();

    const auto        manager = runtime_fixture::make_manager();
    CLBufferAllocator allocator;
    manager->enable_checks();
    MemoryGroup group(manager);
    CLTensor    managed;
    managed.allocator()->init(*stored);
    group.manage(&managed);
    CLActivationLayer reader;
    reader.configure(&managed, &tensor(stored), runtime_fixture::multiply_by_two);
    managed.allocator()->allocate();
    manager->populate(allocator, 1);

    const MemoryGroupResourceScope scope(group);
    CHECK_THROWS_WITH(reader.run(), contains_text("has not been written"));
    REQUIRE(runtime.run({&tensor(x), &managed}));
    CHECK_NOTHROW(reader.run());
}
} // namespace arm_compute::test
