// Small computations that check their own results, for the process tests.
#pragma once

#include "arm_compute/graph.h"
#include "tests/support/MemoryFixture.h"

#ifdef TIDEPOOL_OPENCL
#include "arm_compute/runtime/CL/CLFunctions.h"
#endif

#include <algorithm>
#include <functional>

namespace arm_compute::test
{
/// Each call runs once, and returns whether the result is correct.
using CheckedRun = std::function<bool()>;

/// Functions under one manager. Each run plans them again, at one of two sizes.
inline CheckedRun create_function_run(const std::shared_ptr<IMemoryManager> &manager)
{
    return [chain = std::make_shared<runtime_fixture::ResidualNetwork>(manager, manager), is_large = false,
            expected = std::array{runtime_fixture::ResidualNetwork::compute_expected(8),
                                  runtime_fixture::ResidualNetwork::compute_expected(64)}]() mutable
    {
        is_large = !is_large;
        chain->plan(is_large ? 64 : 8);
        return chain->run() == expected[is_large ? 1 : 0];
    };
}

inline CheckedRun create_session_run(graph::Device device)
{
    constexpr std::int64_t element_count = 1 << 17;
    graph::Graph           graph;
    const std::string      input = graph.add_input("x", DataType::F32, {element_count});
    graph.add_output(
        graph.add_node("Add", {graph.add_node("Neg", {input}), graph.add_node("Relu", {input})}));
    const auto session = std::make_shared<graph::Session>(graph::Model(graph, device));
    session->set_input("x", graph::Array({element_count}, std::vector<float>(element_count, -3)));
    return [session]
    {
        session->run();
        return session->output(0).values<float>()[element_count - 1] == 3;
    };
}

#ifdef TIDEPOOL_OPENCL
inline CheckedRun create_opencl_function_run()
{
    const auto tensor = std::make_shared<CLTensor>();
    const auto layer  = std::make_shared<CLActivationLayer>();
    tensor->allocator()->init(runtime_fixture::make_f32_info(TensorShape(8)));
    layer->configure(tensor.get(), nullptr, ActivationLayerInfo(ActivationFunction::LINEAR, 0, 5));
    tensor->allocator()->allocate();
    return [tensor, layer]
    {
        layer->run();
        tensor->map();
        const bool is_correct = runtime_fixture::read_values(*tensor) == runtime_fixture::Values(8, 5);
        tensor->unmap();
        return is_correct;
    };
}
#endif
} // namespace arm_compute::test
