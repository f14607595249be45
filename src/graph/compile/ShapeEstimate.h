#pragma once

#include "src/graph/CompiledModel.h"

namespace arm_compute::graph
{
/// The model's shapes for its declared inputs, with typical extents for dynamic axes. A stage may base its
/// choices on them, but must keep the model correct at all shapes.
struct ShapeEstimate
{
    explicit ShapeEstimate(const CompiledModel &model);

    /// By ValueId. The values after a node that rejects these shapes are absent.
    std::vector<TensorDesc> operands;
    /// By node id.
    std::vector<bool> uses_fallback;
    bool              is_complete = false;
};
} // namespace arm_compute::graph
