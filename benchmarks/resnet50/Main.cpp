// Times ResNet-50 in per-layer calls, and prints milliseconds as JSON.
// benchmarks/peers/per_layer_resnet50.py compares it with ONNX Runtime.
#include "arm_compute/runtime/NEON/InstructionSet.h"
#include "arm_compute/runtime/NEON/NEScheduler.h"
#include "benchmarks/Stopwatch.h"
#include "examples/classify/ResNet50.h"

#include <CLI/CLI.hpp>

#include <algorithm>
#include <iostream>
#include <random>
#include <vector>

namespace
{
using benchmarks::measure_milliseconds;
using examples::ResNet50;

double compute_median(std::vector<double> values)
{
    std::ranges::sort(values);
    return values[values.size() / 2];
}

void set_size(ResNet50 &network, int width, int height)
{
    network.configure(width, height);
    std::minstd_rand                random;
    std::normal_distribution<float> pixels;
    std::generate_n(reinterpret_cast<float *>(network.input().buffer()), 3 * width * height,
                    [&] { return pixels(random); });
    network.run();
}

void measure(const std::string &model_directory, int width, int height, int runs)
{
    ResNet50 constant(model_directory, ResNet50::Weights::Constant);
    ResNet50 variable(model_directory, ResNet50::Weights::ReadOnEveryRun);
    set_size(constant, width, height);
    set_size(variable, width, height);

    std::vector<double> constant_runs;
    std::vector<double> variable_runs;
    for (int run = 0; run < runs; ++run)
    {
        constant_runs.push_back(measure_milliseconds([&] { constant.run(); }));
        variable_runs.push_back(measure_milliseconds([&] { variable.run(); }));
    }

    // Each follows a run, as in real use, so that the caches hold the weights and not the library's code.
    std::vector<double>                reconfigurations;
    std::minstd_rand                   random;
    std::uniform_int_distribution<int> sides(96, 320);
    for (int run = 0; run < runs; ++run)
    {
        reconfigurations.push_back(
            measure_milliseconds([&] { constant.configure(sides(random), sides(random)); }));
        constant.run();
    }

    std::cout << R"({"instruction_set": ")" << arm_compute::instruction_set() << R"(", "constant_ms": )"
              << compute_median(constant_runs) << R"(, "variable_ms": )" << compute_median(variable_runs)
              << R"(, "reconfigure_ms": )" << compute_median(reconfigurations) << "}\n";
}
} // namespace

int main(int argc, char **argv)
try
{
    std::string  model_directory;
    unsigned int threads = 1;
    int          width   = 224;
    int          height  = 224;
    int          runs    = 9;

    CLI::App app(
        "Times ResNet-50 with constant weights, with weights read on every run, and when reconfigured");
    app.add_option("model", model_directory, "The directory that examples/classify/download-model fills")
        ->required();
    app.add_option("--threads", threads);
    app.add_option("--width", width)->check(CLI::PositiveNumber);
    app.add_option("--height", height)->check(CLI::PositiveNumber);
    app.add_option("--runs", runs)->check(CLI::PositiveNumber);
    CLI11_PARSE(app, argc, argv);

    arm_compute::NEScheduler::get().set_num_threads(threads);
    measure(model_directory, width, height, runs);
}
catch (const std::exception &error)
{
    std::cerr << error.what() << '\n';
    return 1;
}
