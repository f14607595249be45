// What a model costs on OpenCL, with its data on the device. compare_pytorch.py runs it.
//
// It prints JSON: the device; the milliseconds to load and run at the first shapes, and the programs built
// for that and for all the later shapes; and for each line of shapes the milliseconds of its first run and of
// its median repeat, and its launches.
#include "arm_compute/graph.h"
#include "arm_compute/runtime/CL/CLScheduler.h"
#include "benchmarks/Stopwatch.h"
#include "tools/command/Inputs.h"

#include <CLI/CLI.hpp>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <iostream>

namespace
{
using namespace arm_compute;
using namespace arm_compute::graph;
using benchmarks::measure_milliseconds;

constexpr int repeat_count = 31;
/// Large enough for any input or output.
constexpr std::size_t buffer_bytes = 64 << 20;

cl::Buffer make_buffer()
{
    return {CLScheduler::get().context(), CL_MEM_READ_WRITE, buffer_bytes};
}

nlohmann::json measure_line(Session &session, tools::Declarations inputs,
                            const std::vector<cl::Buffer> &buffers, const std::vector<Shape> &shapes)
{
    for (std::size_t index = 0; index < inputs.size(); ++index)
    {
        const ValueInfo &input  = inputs[index];
        const Array      values = tools::generate_sample_array(input.type, shapes[index]);
        CLScheduler::get().queue().enqueueWriteBuffer(buffers[index], CL_TRUE, 0, values.bytes(),
                                                      values.data());
        session.set_input(input.name, input.type, shapes[index], buffers[index]);
    }
    const auto          time_run = [&] { return measure_milliseconds([&] { session.run(); }); };
    const CLStatistics  before   = CLScheduler::get().statistics();
    const double        first    = time_run();
    const CLStatistics  after    = CLScheduler::get().statistics();
    std::vector<double> times(repeat_count);
    std::ranges::generate(times, time_run);
    std::ranges::sort(times);
    return {{"first_ms", first},
            {"repeat_ms", times[repeat_count / 2]},
            {"launches", after.launches - before.launches},
            {"split_reductions", after.split_reductions - before.split_reductions}};
}

std::size_t count_programs()
{
    const CLStatistics statistics = CLScheduler::get().statistics();
    return statistics.programs_built + statistics.programs_loaded;
}

nlohmann::json measure(const std::string &file, const std::string &shapes_file, Precision precision)
{
    nlohmann::json report{{"device", CLKernelLibrary::get().get_device().getInfo<CL_DEVICE_NAME>()}};

    std::unique_ptr<Model> model;
    report["load_ms"] = measure_milliseconds(
        [&]
        {
            model = std::make_unique<Model>(load_onnx(file), Device::OpenCl,
                                            Optimizations{.precision = precision});
        });
    const std::size_t programs = count_programs();
    report["programs"]         = programs;

    Session session(*model);
    for (const ValueInfo &output : model->outputs())
    {
        session.bind_output(output.name, make_buffer());
    }
    std::vector<cl::Buffer> buffers(model->inputs().size());
    std::ranges::generate(buffers, make_buffer);
    for (const tools::ShapesLine &line : tools::read_shapes_file(shapes_file, model->inputs()))
    {
        report["lines"].push_back(measure_line(session, model->inputs(), buffers, line.shapes));
    }
    report["later_programs"] = count_programs() - programs;
    return report;
}
} // namespace

int main(int argc, char **argv)
try
{
    std::string model;
    std::string shapes;
    bool        uses_fp16 = false;
    CLI::App    app("Times a model on OpenCL, with its data on the device");
    app.add_option("model", model, "An ONNX file")->required();
    app.add_option("shapes", shapes, "A file of shapes, as for tidepool bench")->required();
    app.add_flag("--half", uses_fp16, "Runs with Precision::Float16");
    CLI11_PARSE(app, argc, argv);

    std::cout << measure(model, shapes, uses_fp16 ? Precision::Float16 : Precision::Float32) << '\n';
    return 0;
}
catch (const std::exception &error)
{
    std::cerr << error.what() << '\n';
    return 1;
}
