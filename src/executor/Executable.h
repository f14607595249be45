#pragma once

#include "src/executor/IrGraph.h"

namespace arm_compute
{
/// An IR graph that is ready to run on a back end. It is immutable once prepared, so executors can share it.
struct Executable
{
    std::shared_ptr<const Backend> backend;
    IrGraph                        ir;

    // As in graph::Optimizations.
    bool allows_in_place = true;
    bool allows_views    = true;
    bool reuses_buffers  = true;

    /// Shape inference rejects a node whose output has more elements.
    Index max_output_elements = INT64_MAX;

    // Set by store_constants().
    std::vector<std::unique_ptr<IMemoryRegion>> constant_memory{};
    std::size_t                                 constant_bytes = 0;

    /// Set by renumber_in_order().
    std::size_t node_count = 0;
};

/// Copies each constant to the back end, packed or with the strides that its node needs. Nodes that need a
/// constant in the same format share one copy. `on_copied` is called for each original that has been read.
void store_constants(Executable                                        &executable,
                     const std::function<void(const ConstantTensor &)> &on_copied = {});

/// Assigns the node ids, and renumbers the live values in order of first use, so that a reshape reads its
/// tables sequentially. Also sets IrValue::is_parameter.
void renumber_in_order(Executable &executable);
} // namespace arm_compute
