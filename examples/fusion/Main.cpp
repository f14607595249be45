// A gated residual block as one sketch: two convolutions, five elementwise operators and two outputs. It
// becomes two kernels, which run at several sizes. Prints the kernels and their generated source.
#include "arm_compute/dynamic_fusion.h"
#include "utils/Utils.h"

#include <iostream>

namespace
{
using namespace arm_compute;
using namespace arm_compute::experimental::dynamic_fusion;

constexpr unsigned int channels = 16;

CLTensor make_filled_tensor(const ITensorInfo &info, const TensorShape &shape, float value)
{
    CLTensor tensor;
    tensor.allocator()->init(TensorInfo(info).set_tensor_shape(shape)); // The copy keeps the id.
    tensor.allocator()->allocate();
    utils::fill_tensor_value(tensor, value);
    return tensor;
}

float read_first_element(CLTensor &tensor)
{
    tensor.map();
    const float value = *reinterpret_cast<const float *>(tensor.buffer());
    tensor.unmap();
    return value;
}

void run_example()
{
    GpuWorkloadContext context(&CLKernelLibrary::get().get_compile_context());
    GpuWorkloadSketch  sketch(&context);
    const auto         declare = [&](const TensorShape &shape)
    { return context.create_tensor_info(shape, 1, DataType::F32, DataLayout::NHWC); };

    ITensorInfo *image   = declare(TensorShape(channels, 32, 24));
    ITensorInfo *filters = declare(TensorShape(channels, 3, 3, channels));
    ITensorInfo *gains   = declare(TensorShape(channels));
    ITensorInfo *gate    = context.create_tensor_info();
    ITensorInfo *result  = context.create_tensor_info();

    const auto   same   = Conv2dAttributes().pad(Padding2D(1, 1, 1, 1));
    ITensorInfo *first  = GpuConv2d::create_op(sketch, image, filters, nullptr, same);
    ITensorInfo *hidden = GpuClamp::create_op(sketch, first, ClampAttributes().min_val(0).max_val(6));
    ITensorInfo *second = GpuConv2d::create_op(sketch, hidden, filters, nullptr, same);
    ITensorInfo *gate_activation = GpuSigmoid::create_op(sketch, GpuMul::create_op(sketch, second, gains));
    GpuOutput::create_op(sketch, gate_activation, gate);
    GpuOutput::create_op(
        sketch, GpuAdd::create_op(sketch, GpuMul::create_op(sketch, gate_activation, second), image), result);

    ClWorkloadRuntime runtime;
    runtime.configure(sketch).throw_if_error();
    std::cout << describe_kernels(runtime.plan()) << '\n';

    CLTensor filter_values = make_filled_tensor(*filters, filters->tensor_shape(), 0.01f);
    CLTensor gain_values   = make_filled_tensor(*gains, gains->tensor_shape(), 2);
    for (const TensorShape &shape : {TensorShape(channels, 32, 24), TensorShape(channels, 101, 57, 2)})
    {
        CLTensor           pixels  = make_filled_tensor(*image, shape, 1);
        CLTensor           gates   = make_filled_tensor(*gate, shape, 0);
        CLTensor           results = make_filled_tensor(*result, shape, 0);
        const CLStatistics before  = CLScheduler::get().statistics();
        runtime.run({&pixels, &filter_values, &gain_values, &gates, &results}).throw_if_error();

        const CLStatistics after = CLScheduler::get().statistics();
        std::cout << to_string(shape) << ": " << after.launches - before.launches << " launches, "
                  << after.programs_built - before.programs_built << " programs built; the first gate is "
                  << read_first_element(gates) << " and the first result " << read_first_element(results)
                  << '\n';
    }
}
} // namespace

int main()
try
{
    run_example();
    return 0;
}
catch (const std::exception &error)
{
    std::cerr << error.what() << '\n';
    return 1;
}
