#pragma once

#include "arm_compute/graph/Model.h"
#include "src/executor/Executable.h"

namespace arm_compute::graph
{
/// The implementation of a Model.
struct CompiledModel : Executable
{
    CompiledModel(std::shared_ptr<const Backend> device, const Optimizations &options)
        : Executable{std::move(device),       {}, options.in_place, options.views, options.shared_arena,
                     max_node_output_elements},
          optimizations(options)
    {
    }

    /// A broadcast view takes no memory, so no allocation would stop a node from reading it for hours. This
    /// is 256 GiB of F32, and twice an attention mask of 32 heads and 32,768 tokens.
    static constexpr Index max_node_output_elements = Index{1} << 36;

    Optimizations              optimizations;
    std::vector<ValueInfo>     inputs;
    std::vector<ValueInfo>     outputs;
    std::vector<StateVariable> persistents;
};
} // namespace arm_compute::graph
