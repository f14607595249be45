// Any input is rejected with an error, or gives a model that can be planned and, if it is small, run.
#include "arm_compute/graph.h"
#include "arm_compute/runtime/Scheduler.h"

#include <numeric>
#include <stdexcept>

namespace
{
using namespace arm_compute;
using namespace arm_compute::graph;

// A valid model can be arbitrarily large and slow, which would only stall the fuzzer.
constexpr std::size_t max_bytes      = std::size_t{1} << 20;
constexpr double      max_operations = 1e7;
// The nodes that decide a shape run before their size can be asked for, so only a budget bounds them.
constexpr std::size_t budget_bytes = 16 * max_bytes;

/// Zeros, with `dynamic_extent` for each dynamic axis. Only a description if they would be too many.
Array make_input(const ValueInfo &declaration, std::int64_t dynamic_extent)
{
    static const std::vector<std::int64_t> zeros(max_bytes / sizeof(std::int64_t));

    Shape shape;
    for (const Dimension &dimension : declaration.shape.value_or(std::vector<Dimension>(2)))
    {
        shape.push_back(dimension.extent.value_or(dynamic_extent));
    }
    const bool fits = Array::describe(declaration.type, shape).bytes() <= max_bytes;
    return Array::borrow(declaration.type, shape, fits ? zeros.data() : nullptr);
}

bool is_small(Session &session)
{
    const MemoryRequirements requirements = session.reshape();
    const Plan               plan         = session.plan();
    const double             operations =
        std::accumulate(plan.nodes.begin(), plan.nodes.end(), 0.0,
                        [](double sum, const PlannedNode &node) { return sum + node.operations; });
    return requirements.arena_bytes <= max_bytes && requirements.output_bytes <= max_bytes &&
           operations <= max_operations;
}

void plan_and_run(const Graph &graph)
{
    const Model model(graph);
    Session     session(model);
    session.memory_manager().set_budget(budget_bytes);
    for (const std::int64_t dynamic_extent : {3, 1})
    {
        for (const ValueInfo &input : model.inputs())
        {
            session.set_input(input.name, make_input(input, dynamic_extent));
        }
        if (is_small(session))
        {
            session.run();
        }
    }
}
} // namespace

extern "C" int LLVMFuzzerInitialize(int * /*argc*/, char *** /*argv*/)
{
    Scheduler::set(Scheduler::Type::ST);
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t *bytes, std::size_t size)
{
    try
    {
        plan_and_run(parse_onnx(bytes, size));
    }
    catch (const std::runtime_error &)
    {
        // Rejecting the input is correct.
    }
    return 0;
}
