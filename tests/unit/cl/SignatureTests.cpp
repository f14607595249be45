// The OpenCL functions whose parameters differ from their CPU twins', as they do in ACL.
#include "tests/unit/cl/DeviceFixture.h"

namespace arm_compute::test::runtime_fixture
{
namespace
{
Window make_window(const Window::Dimension &x, const Window::Dimension &y)
{
    Window window;
    window.set(Window::DimX, x);
    window.set(Window::DimY, y);
    return window;
}
} // namespace

TEST_CASE("CLFill and CLCopy write only the region of their window", "[cl]")
{
    CLTensor source      = make_device_tensor(TensorShape(2, 2), 1);
    CLTensor destination = make_device_tensor(TensorShape(4, 3));
    Window   fill_window = make_window({0, 3}, {0, 1});
    Window   copy_window = make_window({1, 3}, {1, 3});
    CHECK(CLFill::validate(destination.info(), PixelValue(9.0f), &fill_window));
    CHECK(CLCopy::validate(source.info(), destination.info(), &copy_window));

    CLFill fill;
    CLCopy copy;
    fill.configure(&destination, PixelValue(9.0f), &fill_window);
    copy.configure(CLKernelLibrary::get().get_compile_context(), &source, &destination, &copy_window);

    // A failed call leaves the earlier configuration in effect.
    for (const Window &window :
         {make_window({3, 5}, {0, 2}), make_window({0, 4, 2}, {0, 2}), make_window({-1, 1}, {0, 2})})
    {
        CHECK_THAT(CLFill::validate(destination.info(), PixelValue(), &window).error_description(),
                   contains_text("CLFill: dimension 0 of the window"));
        CHECK_THROWS_WITH(copy.configure(&source, &destination, &window),
                          contains_text("CLCopy: dimension 0 of the window"));
    }
    CHECK_FALSE(CLCopy::validate(source.info(), destination.info(), &fill_window));
    CHECK_THROWS(copy.configure(&source, &destination, &fill_window));

    Values       expected = download(destination);
    const Values copied   = download(source);
    std::fill_n(expected.begin(), 3, 9.0f);
    std::copy_n(copied.begin(), 2, expected.begin() + 5);
    std::copy_n(copied.begin() + 2, 2, expected.begin() + 9);
    fill.run();
    CLCopy(std::move(copy)).run();
    CHECK(download(destination) == expected);
}

TEST_CASE("CLMatMul::validate takes the activation as its fifth argument", "[cl]")
{
    const TensorInfo matrix = make_f32_info(TensorShape(3, 3));
    const TensorInfo vector = make_f32_info(TensorShape(2));
    CHECK(CLMatMul::validate(&matrix, &matrix, &matrix, MatMulInfo(), relu));
    CHECK_FALSE(CLMatMul::validate(&matrix, &vector, &matrix, MatMulInfo(), relu));
}

TEST_CASE("configure() with a compile context takes braced and default arguments", "[cl]")
{
    const CLCompileContext &context          = CLKernelLibrary::get().get_compile_context();
    CLTensor                input            = make_device_tensor(TensorShape(4, 2, 1, 4));
    const auto              get_output_shape = [](const auto &configure)
    {
        CLTensor output;
        configure(&output);
        return output.info()->tensor_shape();
    };
    CHECK(get_output_shape([&](CLTensor *output)
                           { CLPadLayer().configure(context, &input, output, {{1, 2}}); }) ==
          TensorShape(7, 2, 1, 4));
    CHECK(get_output_shape([&](CLTensor *output)
                           { CLConcatenateLayer().configure(context, {&input, &input}, output, 1); }) ==
          TensorShape(4, 4, 1, 4));
    CHECK(get_output_shape(
              [&](CLTensor *output)
              { CLSpaceToBatchLayer().configure(context, &input, 2, 2, {1, 0}, {1, 0}, output); }) ==
          TensorShape(3, 1, 1, 16));
    CHECK(
        get_output_shape([&](CLTensor *output)
                         { CLBatchToSpaceLayer().configure(context, &input, 2, 2, output, {1, 0, 0, 1}); }) ==
        TensorShape(7, 3));

    // The overloads that take a tensor of parameters are still found.
    CLTensor block_shape;
    block_shape.allocator()->init(TensorInfo(TensorShape(2), 1, DataType::S32));
    CLTensor output = make_device_tensor(TensorShape(8, 4));
    CHECK_NOTHROW(CLBatchToSpaceLayer().configure(context, &input, &block_shape, &output));
}
} // namespace arm_compute::test::runtime_fixture
