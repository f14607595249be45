// OpenCL functions and sketches that are configured once on dynamic tensors.
#include "tests/support/DynamicNetwork.h"
#include "tests/unit/cl/SketchFixture.h"

namespace arm_compute::test::runtime_fixture
{
TEST_CASE("configure() builds every program that dynamic OpenCL functions run", "[cl][dynamic]")
{
    using Network = DynamicNetwork<CLTensor, CLActivationLayer, CLConvolutionLayer, CLArithmeticAddition>;
    CLKernelLibrary::get().clear_programs_cache();
    CLBufferAllocator allocator;
    const auto        manager = make_manager();
    Network           network(manager);
    manager->populate(allocator, 1);

    const std::size_t program_count = CLKernelLibrary::get().get_built_programs().size();
    for (const unsigned int side : {8, 20, 4})
    {
        CHECK(network.run(side) == Network::compute_expected(side));
        network.weights.allocator()->free();
    }
    CHECK(CLKernelLibrary::get().get_built_programs().size() == program_count);
}

TEST_CASE("a dynamic OpenCL output grows unless it is mapped", "[cl][dynamic]")
{
    CLTensor input;
    CLTensor output;
    input.allocator()->init(make_dynamic_info());
    CLActivationLayer activation;
    activation.configure(&input, &output, multiply_by_two);
    output.allocator()->allocate();
    for (const unsigned int length : {5, 300})
    {
        input.info()->set_tensor_shape(TensorShape(length));
        input.allocator()->allocate();
        upload(input);
        activation.run();
        CHECK(download(output) == scale_values(generate_pattern(TensorShape(length)), 2));
    }

    input.info()->set_tensor_shape(TensorShape(1000));
    input.allocator()->allocate();
    output.map();
    CHECK_THROWS_WITH(activation.run(), contains_text("output") && contains_text("mapped"));
    CHECK(read_values(output) == scale_values(generate_pattern(TensorShape(300)), 2));
    output.unmap();
}

TEST_CASE("the window of CLCopy may lie in a dynamic tensor that has no shape", "[cl][dynamic]")
{
    CLTensor source = make_device_tensor(TensorShape(2), 1);
    CLTensor destination;
    destination.allocator()->init(make_dynamic_info());
    Window window;
    window.set(0, Window::Dimension(3, 5));
    CHECK(CLCopy::validate(source.info(), destination.info(), &window));
    CLCopy copy;
    copy.configure(&source, &destination, &window);

    destination.info()->set_tensor_shape(TensorShape(4));
    destination.allocator()->allocate();
    CHECK_THROWS_WITH(copy.run(), contains_text("outside"));

    destination.info()->set_tensor_shape(TensorShape(5));
    destination.allocator()->allocate();
    copy.run();
    const Values copied = download(source);
    CHECK(download(destination) == Values{0, 0, 0, copied[0], copied[1]});
}

TEST_CASE("a sketch takes dynamic tensors that have no shapes or invalid ones", "[cl][fusion][dynamic]")
{
    constexpr unsigned int channel_count = 4;
    GpuWorkloadContext     context(&CLKernelLibrary::get().get_compile_context());
    GpuWorkloadSketch      sketch(&context);
    ITensorInfo *const     image_info = context.create_tensor_info(
        make_dynamic_info().set_tensor_shape(GENERATE(TensorShape(), TensorShape(1))));
    ITensorInfo *const weights_info =
        context.create_tensor_info(make_f32_info(TensorShape(3, 3, channel_count, channel_count)));
    ITensorInfo *const output_info = context.create_tensor_info();
    ITensorInfo *const convolved =
        GpuConv2d::create_op(sketch, image_info, weights_info, nullptr, Conv2dAttributes().pad({1, 1, 1, 1}));
    GpuOutput::create_op(sketch, GpuAdd::create_op(sketch, convolved, convolved), output_info);
    CHECK(output_info->is_dynamic());
    CHECK_FALSE(
        GpuAdd::validate_op(sketch, convolved, context.create_tensor_info(make_dynamic_info(DataType::F16))));

    ClWorkloadRuntime runtime;
    runtime.configure(sketch).throw_if_error();
    CLTensor image;
    CLTensor weights;
    CLTensor output;
    image.allocator()->init(*image_info);
    weights.allocator()->init(*weights_info);
    output.allocator()->init(*output_info);
    weights.allocator()->allocate();
    upload(weights, 1);
    CHECK_FALSE(runtime.run({&image, &weights, &output}));

    for (const unsigned int side : {6, 15, 3})
    {
        const TensorShape shape(side, side, channel_count);
        image.info()->set_tensor_shape(shape);
        image.allocator()->allocate();
        upload(image);
        CHECK(count_launches([&] { runtime.run({&image, &weights, &output}).throw_if_error(); }) == 1);
        CHECK(output.info()->tensor_shape() == shape);
        CHECK(download(output) ==
              scale_values(convolve_on_cpu(generate_pattern(shape), shape, channel_count), 2));
    }
}
} // namespace arm_compute::test::runtime_fixture
