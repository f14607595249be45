// What a new shape costs a session, on one thread.
// Usage: reshape_benchmark MODEL.onnx...
//
// A model with inputs of rank 4 gets images with sides from 96 to 320, and any other gets 4 to 128 tokens.
// Each reshape is timed straight after a run, which has pushed the session's own data out of the core's
// caches.
#include "arm_compute/graph.h"
#include "arm_compute/runtime/Scheduler.h"
#include "benchmarks/Stopwatch.h"
#include "tests/support/AllocationTracker.h"

#include <algorithm>

#include <format>
#include <iostream>
#include <numeric>
#include <random>

namespace
{
using namespace arm_compute;
using namespace arm_compute::graph;

constexpr int shape_count = 40;

template <typename Work>
double measure_microseconds(const Work &work)
{
    return 1000 * benchmarks::measure_milliseconds(work);
}

double compute_mean(const std::vector<double> &values)
{
    return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

void set_random_shape_inputs(Session &session, const Model &model, std::mt19937 &engine)
{
    const auto draw = [&](std::int64_t low, std::int64_t high)
    { return low + static_cast<std::int64_t>(engine() % (high - low + 1)); };
    const Shape image{1, 3, draw(96, 320), draw(96, 320)};
    const Shape tokens{1, draw(4, 128)};
    for (const ValueInfo &input : model.inputs())
    {
        const Shape      &shape = input.shape && input.shape->size() == image.size() ? image : tokens;
        const std::size_t size  = Array::describe(input.type, shape).size();
        session.set_input(input.name, input.type == DataType::F32
                                          ? Array(shape, std::vector(size, 0.5f))
                                          : Array(shape, std::vector<std::int64_t>(size, 1)));
    }
}

void measure(const std::filesystem::path &file)
{
    const Model  model(load_onnx(file));
    Session      session(model);
    std::mt19937 engine;
    set_random_shape_inputs(session, model, engine);
    session.run();

    std::vector<double> reshapes;
    std::vector<double> runs;
    double              worst_arena_ratio = 1;
    std::size_t         allocations       = 0;
    for (int index = 0; index < shape_count; ++index)
    {
        MemoryRequirements requirements;
        set_random_shape_inputs(session, model, engine);
        reshapes.push_back(measure_microseconds([&] { requirements = session.reshape(); }));
        worst_arena_ratio =
            std::max(worst_arena_ratio, static_cast<double>(requirements.arena_bytes) /
                                            static_cast<double>(requirements.lower_bound_bytes));
        session.run();

        const std::size_t before = test::get_heap_allocation_count();
        const double      run    = measure_microseconds([&] { session.run(); });
        allocations += test::get_heap_allocation_count() - before;
        runs.push_back(run);
    }

    std::vector<double> warm_reshapes;
    for (int index = 0; index < 10 * shape_count; ++index)
    {
        set_random_shape_inputs(session, model, engine);
        warm_reshapes.push_back(measure_microseconds([&] { session.reshape(); }));
    }
    std::cout << std::format("| {} | {} | {:.0f} | {:.0f} | {:.1f} | {:.2f}% | {} | {:.4f} |\n",
                             file.stem().c_str(), session.plan().nodes.size(), compute_mean(reshapes),
                             compute_mean(warm_reshapes), compute_mean(runs) / 1000,
                             100 * compute_mean(reshapes) / compute_mean(runs), allocations,
                             worst_arena_ratio);
}
} // namespace

int main(int argc, char **argv)
try
{
    Scheduler::get().set_num_threads(1);
    std::cout
        << "| Model | Nodes | Reshape, us | With warm caches, us | Run, ms | Share | Allocations | Arena "
           "over bound, worst |\n"
           "|---|--:|--:|--:|--:|--:|--:|--:|\n";
    std::for_each(argv + 1, argv + argc, measure);
    return 0;
}
catch (const std::exception &error)
{
    std::cerr << error.what() << '\n';
    return 1;
}
