#include "tests/unit/graph/GraphFixture.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <random>

namespace arm_compute::test
{
Array generate_random_floats(const Shape &shape, unsigned int seed, float low, float high)
{
    std::minstd_rand engine(seed + 1);
    engine.discard(1);
    Floats values(Array::describe(DataType::F32, shape).size());
    std::ranges::generate(values,
                          [&] { return low + (high - low) * static_cast<float>(engine() % 4097) / 4096; });
    return {shape, values};
}

Floats to_floats(const Array &array)
{
    if (array.type() == DataType::F16)
    {
        return {array.values<half>(), array.values<half>() + array.size()};
    }
    return {array.values<float>(), array.values<float>() + array.size()};
}

Array to_fp16(const Array &array)
{
    if (array.type() != DataType::F32)
    {
        return array;
    }
    return {array.shape(), std::vector<half>(array.values<float>(), array.values<float>() + array.size())};
}

Graph to_fp16(Graph graph)
{
    for (ValueInfo &input : graph.inputs)
    {
        input.type = input.type == DataType::F32 ? DataType::F16 : input.type;
    }
    for (Constant &constant : graph.constants)
    {
        constant.array = to_fp16(constant.array);
    }
    for (StateVariable &persistent : graph.persistents)
    {
        persistent.initial = to_fp16(persistent.initial);
    }
    return graph;
}

std::string GraphBuilder::add_f32_input(const std::string &name, std::size_t rank)
{
    return add_input(name, DataType::F32, std::vector<Dimension>(rank));
}

std::string GraphBuilder::add_initializer(const Array &array)
{
    return add_constant("constant " + std::to_string(constants.size()), array);
}

std::string GraphBuilder::add_weights(const Shape &shape, float low, float high)
{
    return add_initializer(generate_random_floats(shape, 100 + constants.size(), low, high));
}

std::string GraphBuilder::add_int64_list(const std::vector<std::int64_t> &values)
{
    return add_initializer(Array({static_cast<std::int64_t>(values.size())}, values));
}

std::string GraphBuilder::add_conv(const std::string &image, std::int64_t input_channels,
                                   std::int64_t output_channels, std::int64_t kernel, std::int64_t groups)
{
    return add_node("Conv",
                    {image, add_weights({output_channels, input_channels / groups, kernel, kernel}),
                     add_weights({output_channels})},
                    {{"pads", std::vector(4, kernel / 2)}, {"group", groups}});
}

std::string GraphBuilder::add_clip(const std::string &value, float low, float high)
{
    return add_node("Clip", {value, add_scalar(low), add_scalar(high)});
}

GraphBuilder &GraphBuilder::mark_output(const std::string &value)
{
    add_output(value);
    return *this;
}

void set_inputs(Session &session, const Feeds &feeds)
{
    for (const auto &[name, array] : feeds)
    {
        session.set_input(name, array);
    }
}

void check_close(const Array &actual, const Array &expected, double tolerance)
{
    REQUIRE(actual.type() == expected.type());
    REQUIRE(actual.shape() == expected.shape());
    if (expected.type() != DataType::F32 && expected.type() != DataType::F16)
    {
        CHECK((expected.size() == 0 || std::memcmp(actual.data(), expected.data(), expected.bytes()) == 0));
        return;
    }
    const Floats actual_values   = to_floats(actual);
    const Floats expected_values = to_floats(expected);
    double       error           = 0;
    double       norm            = 0;
    for (std::size_t index = 0; index < expected.size(); ++index)
    {
        const double value = expected_values[index];
        error += std::pow(actual_values[index] - value, 2);
        norm += value * value;
    }
    CHECK(std::sqrt(error) <= tolerance * std::sqrt(norm));
}

void check_run(Session &session, const Graph &graph, const Feeds &feeds, double tolerance)
{
    Session unoptimized(Model(graph, Optimizations::none()));
    for (Session *current : {&session, &unoptimized})
    {
        set_inputs(*current, feeds);
        current->run();
    }
    for (std::size_t index = 0; index < graph.outputs.size(); ++index)
    {
        CAPTURE(graph.outputs[index].name);
        check_close(session.output(index), unoptimized.output(index), tolerance);
    }
}

Plan check_and_get_plan(const Graph &graph, const Feeds &feeds, const Optimizations &optimizations)
{
    Session session(Model(graph, get_test_device(), optimizations));
    check_run(session, graph, feeds);
    return session.plan();
}

Optimizations disable_fusion()
{
    Optimizations optimizations;
    optimizations.bias_fusion       = false;
    optimizations.activation_fusion = false;
    optimizations.residual_fusion   = false;
    optimizations.kernel_generation = false;
    optimizations.depth_first       = false;
    return optimizations;
}

Names get_operation_names(const Plan &plan)
{
    Names operations(plan.nodes.size());
    std::ranges::transform(plan.nodes, operations.begin(), &PlannedNode::operation);
    return operations;
}

std::vector<Names> get_arena_buffers(const Plan &plan)
{
    std::vector<Names> buffers;
    for (const PlannedBuffer &buffer : plan.buffers)
    {
        if (buffer.kind == PlannedBuffer::Kind::Arena)
        {
            buffers.push_back(buffer.names);
        }
    }
    return buffers;
}

const PlannedBuffer &find_buffer(const Plan &plan, const std::string &value)
{
    const auto found = std::ranges::find_if(plan.buffers, [&](const PlannedBuffer &buffer)
                                            { return std::ranges::contains(buffer.names, value); });
    REQUIRE(found != plan.buffers.end());
    return *found;
}
} // namespace arm_compute::test
