// Building, running and comparing small graphs.
#pragma once

#include "arm_compute/graph.h"
#include "tests/support/Catch.h"
#include "tests/support/TestDevice.h"

#include <algorithm>

namespace arm_compute::test
{
using namespace graph;

using Names  = std::vector<std::string>;
using Feeds  = std::map<std::string, Array>;
using Floats = std::vector<float>;

Array generate_random_floats(const Shape &shape, unsigned int seed = 0, float low = -1, float high = 1);
/// `array` is F32 or F16.
Floats to_floats(const Array &array);

/// An F32 array rounded to F16. Any other stays as it is.
Array to_fp16(const Array &array);

/// The graph with its F32 inputs, constants and persistent values converted to F16.
Graph to_fp16(Graph graph);

/// A graph with shorthands for common nodes. Each add_*() returns the name of the new value.
struct GraphBuilder : Graph
{
    /// An F32 input with `rank` dynamic axes.
    std::string add_f32_input(const std::string &name, std::size_t rank = 4);

    std::string add_initializer(const Array &array);
    std::string add_weights(const Shape &shape, float low = -0.5f, float high = 0.5f);
    std::string add_scalar(float value) { return add_initializer(Array({}, Floats{value})); }
    std::string add_int64_list(const std::vector<std::int64_t> &values);

    std::string operator()(const std::string &operation, const Names &input_names,
                           const Attributes &attributes = {})
    {
        return add_node(operation, input_names, attributes);
    }

    /// With a bias, and padded to keep the size.
    std::string add_conv(const std::string &image, std::int64_t input_channels, std::int64_t output_channels,
                         std::int64_t kernel = 3, std::int64_t groups = 1);
    std::string add_clip(const std::string &value, float low = -0.25f, float high = 0.75f);

    /// Makes `value` a graph output.
    GraphBuilder &mark_output(const std::string &value);
};

void set_inputs(Session &session, const Feeds &feeds);

/// Relative L2 error for a few nodes that each round to F16.
constexpr double fp16_graph_tolerance = 4 * 0x1p-11;

/// Equal in type and shape, and to a relative L2 error of `tolerance`.
void check_close(const Array &actual, const Array &expected, double tolerance = 1e-5);

/// Runs the session, and checks its outputs against those of the graph on the CPU with no optimizations.
void check_run(Session &session, const Graph &graph, const Feeds &feeds, double tolerance = 1e-5);

/// check_run() in a new session on the device under test. Returns its plan.
Plan check_and_get_plan(const Graph &graph, const Feeds &feeds, const Optimizations &optimizations = {});

Optimizations disable_fusion();

/// Such as "Conv+Relu", for each node that runs.
Names get_operation_names(const Plan &plan);

/// The value names of each arena buffer, excluding workspace.
std::vector<Names> get_arena_buffers(const Plan &plan);

const PlannedBuffer &find_buffer(const Plan &plan, const std::string &value);
} // namespace arm_compute::test
