// Chains of eight elementwise operators on OpenCL: as a sketch, as a graph and as separate functions, beside
// a copy.
#include "arm_compute/dynamic_fusion.h"
#include "arm_compute/graph.h"
#include "arm_compute/runtime/CL/CLFunctions.h"
#include "benchmarks/Stopwatch.h"

#include <algorithm>
#include <iomanip>
#include <iostream>

namespace
{
using namespace arm_compute;
using namespace arm_compute::experimental::dynamic_fusion;

enum class ChainOp
{
    Add,
    Subtract,
    Multiply,
    Clamp,
    Sigmoid,
    Tanh
};

/// The first operator reads x. The others' second operand is y.
constexpr std::array chain{ChainOp::Add,     ChainOp::Multiply, ChainOp::Clamp, ChainOp::Subtract,
                           ChainOp::Sigmoid, ChainOp::Multiply, ChainOp::Tanh,  ChainOp::Add};
constexpr float      lowest  = -1;
constexpr float      highest = 6;

/// The median, over several rounds, of the time from queueing `work` until it has finished.
template <typename Work>
double measure_median_milliseconds(const Work &work)
{
    std::array<double, 15> times{};
    std::ranges::generate(times,
                          [&]
                          {
                              return benchmarks::measure_milliseconds(
                                  [&]
                                  {
                                      work();
                                      CLScheduler::get().sync();
                                  });
                          });
    std::ranges::sort(times);
    return times[times.size() / 2];
}

CLTensor make_filled_tensor(const ITensorInfo &info)
{
    CLTensor tensor;
    tensor.allocator()->init(info);
    tensor.allocator()->allocate();
    tensor.map();
    std::generate_n(reinterpret_cast<float *>(tensor.buffer()), info.tensor_shape().total_size(),
                    [count = 0U]() mutable { return static_cast<float>(count++ % 1021) / 255 - 2; });
    tensor.unmap();
    return tensor;
}

ITensorInfo *add_sketch_op(GpuWorkloadSketch &sketch, ChainOp op, ITensorInfo *value, ITensorInfo *y)
{
    switch (op)
    {
        case ChainOp::Add:
            return GpuAdd::create_op(sketch, value, y);
        case ChainOp::Subtract:
            return GpuSub::create_op(sketch, value, y);
        case ChainOp::Multiply:
            return GpuMul::create_op(sketch, value, y);
        case ChainOp::Clamp:
            return GpuClamp::create_op(sketch, value, ClampAttributes().min_val(lowest).max_val(highest));
        case ChainOp::Sigmoid:
            return GpuSigmoid::create_op(sketch, value);
        default:
            return GpuTanh::create_op(sketch, value);
    }
}

template <typename Function, typename... Arguments>
std::unique_ptr<IFunction> make_configured(const Arguments &...arguments)
{
    auto function = std::make_unique<Function>();
    function->configure(arguments...);
    return function;
}

std::unique_ptr<IFunction> make_function(ChainOp op, CLTensor *value, CLTensor *y, CLTensor *result)
{
    switch (op)
    {
        case ChainOp::Add:
            return make_configured<CLArithmeticAddition>(value, y, result, ConvertPolicy::WRAP);
        case ChainOp::Subtract:
            return make_configured<CLArithmeticSubtraction>(value, y, result, ConvertPolicy::WRAP);
        case ChainOp::Multiply:
            return make_configured<CLPixelWiseMultiplication>(value, y, result, 1.0f, ConvertPolicy::WRAP,
                                                              RoundingPolicy::TO_ZERO);
        case ChainOp::Clamp:
            return make_configured<CLActivationLayer>(
                value, result, ActivationLayerInfo(ActivationFunction::LU_BOUNDED_RELU, highest, lowest));
        default:
            return make_configured<CLActivationLayer>(
                value, result,
                ActivationLayerInfo(
                    op == ChainOp::Tanh ? ActivationFunction::TANH : ActivationFunction::LOGISTIC, 1, 1));
    }
}

double time_functions(CLTensor &x, CLTensor &y, CLTensor &result)
{
    std::vector<std::unique_ptr<IFunction>> functions;
    functions.reserve(chain.size());
    for (const ChainOp op : chain)
    {
        functions.push_back(make_function(op, functions.empty() ? &x : &result, &y, &result));
    }
    return measure_median_milliseconds([&] { std::ranges::for_each(functions, &IFunction::run); });
}

graph::Shape get_graph_shape(const CLTensor &matrix)
{
    return {static_cast<std::int64_t>(matrix.info()->dimension(1)),
            static_cast<std::int64_t>(matrix.info()->dimension(0))};
}

double time_graph(CLTensor &x, CLTensor &y, CLTensor &result)
{
    graph::Graph graph;
    std::string  value = graph.add_input("x", DataType::F32, {"rows", "columns"});
    graph.add_input("y", DataType::F32, {"rows", "columns"});
    graph.add_constant("lowest", graph::Array({}, std::vector{lowest}));
    graph.add_constant("highest", graph::Array({}, std::vector{highest}));
    for (const ChainOp op : chain)
    {
        constexpr std::array operations{"Add", "Sub", "Mul", "Clip", "Sigmoid", "Tanh"};
        using Names = std::vector<std::string>;
        value       = graph.add_node(operations.at(static_cast<std::size_t>(op)),
                                     op < ChainOp::Clamp    ? Names{value, "y"}
                                     : op == ChainOp::Clamp ? Names{value, "lowest", "highest"}
                                                            : Names{value});
    }
    graph.add_output(value);

    graph::Session session(graph::Model(graph, graph::Device::OpenCl));
    session.set_input("x", DataType::F32, get_graph_shape(x), x.cl_buffer());
    session.set_input("y", DataType::F32, get_graph_shape(y), y.cl_buffer());
    session.bind_output(value, result.cl_buffer());
    return measure_median_milliseconds([&] { session.run(); });
}

void measure(const TensorShape &x_shape, const TensorShape &y_shape)
{
    GpuWorkloadContext context(&CLKernelLibrary::get().get_compile_context());
    GpuWorkloadSketch  sketch(&context);
    ITensorInfo       *x_info      = context.create_tensor_info(x_shape, 1, DataType::F32);
    ITensorInfo       *y_info      = context.create_tensor_info(y_shape, 1, DataType::F32);
    ITensorInfo       *result_info = context.create_tensor_info();
    ITensorInfo       *value       = x_info;
    std::ranges::for_each(chain, [&](ChainOp op) { value = add_sketch_op(sketch, op, value, y_info); });
    GpuOutput::create_op(sketch, value, result_info);
    ClWorkloadRuntime runtime;
    runtime.configure(sketch).throw_if_error();

    CLTensor          x      = make_filled_tensor(*x_info);
    CLTensor          y      = make_filled_tensor(*y_info);
    CLTensor          result = make_filled_tensor(*result_info);
    const std::size_t bytes  = x_info->total_size();
    const double      fused =
        measure_median_milliseconds([&] { runtime.run({&x, &y, &result}).throw_if_error(); });
    const double copy = measure_median_milliseconds(
        [&]
        { CLScheduler::get().queue().enqueueCopyBuffer(x.cl_buffer(), result.cl_buffer(), 0, 0, bytes); });
    const double unfused     = time_functions(x, y, result);
    const double moved_bytes = static_cast<double>(2 * bytes + y_info->total_size());
    std::cout << "| " << to_string(x_shape) << " | " << to_string(y_shape) << " | " << fused << " | "
              << time_graph(x, y, result) << " | " << unfused << " | " << unfused / fused << " | "
              << 100 * (moved_bytes / fused) / (static_cast<double>(2 * bytes) / copy) << " |\n";
}
} // namespace

int main()
try
{
    std::cout << CLKernelLibrary::get().get_device().getInfo<CL_DEVICE_NAME>() << std::setprecision(3)
              << "\n\n| x | y | Sketch, ms | Graph, ms | Functions, ms | Speed ratio | % of the copy rate "
                 "|\n|---|---|--:|--:|--:|--:|--:|\n";
    measure(TensorShape(8192, 8192), TensorShape(8192, 8192));
    measure(TensorShape(8192, 8192), TensorShape(8192));
    measure(TensorShape(5003, 3001), TensorShape(1, 3001));
    measure(TensorShape(333, 77), TensorShape(333, 77));
    return 0;
}
catch (const std::exception &error)
{
    std::cerr << error.what() << '\n';
    return 1;
}
