// The compilation stages around the graph passes.
#pragma once

#include "src/graph/CompiledModel.h"

#include <map>

namespace arm_compute::graph
{
/// By the owner of each F32 buffer that promote_fp16() has filled: its address, and the original F16 data.
using PromotedConstants = std::map<std::weak_ptr<const void>,
                                   std::pair<const void *, std::shared_ptr<const void>>, std::owner_less<>>;

/// Runs before the passes, which then see only F32. Rewrites F16 computation to F32, with casts at the
/// graph's inputs and outputs.
PromotedConstants promote_fp16(IrGraph &ir);

/// After the passes, on the CPU: gives the original F16 weights back to the operators that convert them as
/// they run.
void restore_fp16_weights(IrGraph &ir, const PromotedConstants &promoted_constants);

/// Runs the stages below that apply to the model's back end, and stores the constants.
void finalize(CompiledModel &model);

/// Marks the nodes that run at reshape: those that compute a parameter's values, and small arithmetic on
/// shapes.
void mark_shape_subgraph(IrGraph &ir);

/// On OpenCL, converts the nodes that support F16 to it: those that were F16 in the model, or all with
/// Precision::Float16. It inserts casts between them and the others.
void convert_to_fp16(CompiledModel &model);

/// On OpenCL, replaces each set of nodes that can be one generated kernel by a FusedGroup.
void fuse_kernels(CompiledModel &model);

/// Reorders the nodes, if it finds an order with lower peak memory at typical shapes.
void schedule(CompiledModel &model);

/// Replaces sequences of consecutive nodes. `fuse_prefix` receives the remaining nodes, and returns one that
/// replaces the first of them and has those as its fallback, or nothing.
void fuse_sequences(CompiledModel                                                       &model,
                    const std::function<std::optional<IrNode>(std::span<const IrNode>)> &fuse_prefix);
/// On the CPU, replaces each sequence of nodes that can run depth-first by a DepthFirstGroup.
void fuse_depth_first_groups(CompiledModel &model);

/// On OpenCL, fuses each convolution with the depthwise convolution that follows it.
void fuse_conv_depthwise(CompiledModel &model);
} // namespace arm_compute::graph
