// The execution plan and memory requirements that a session reports.
#pragma once

#include "arm_compute/core/Export.h"

#include <cstddef>
#include <string>
#include <vector>

namespace arm_compute::graph
{
struct TIDEPOOL_EXPORT MemoryRequirements
{
    /// Bytes that a run acquires from the memory manager: all intermediate values and node workspaces.
    std::size_t arena_bytes = 0;
    /// Peak live bytes in the arena: the lower bound of any plan.
    std::size_t lower_bound_bytes = 0;
    /// Bytes of the outputs and the next persistent values, which are outside the arena.
    std::size_t output_bytes = 0;
    /// Bytes of the values computed at reshape time, on the host and outside the arena. These are mostly
    /// shapes.
    std::size_t reshape_bytes = 0;
};

/// An executed node, after optimization and at the current shapes.
struct TIDEPOOL_EXPORT PlannedNode
{
    std::string name;
    /// The operator type, including fused operators, as in "Conv+Add+Relu".
    std::string operation;
    /// Arithmetic operation count. A multiply-add counts as two.
    double operations = 0;
    /// Total size of its inputs and outputs.
    std::size_t bytes = 0;
    /// Set by Session::profile().
    double seconds = 0;
    /// For a fusion group on OpenCL, the source of its kernel's generated epilogue.
    std::string generated_source{};
};

/// A buffer that holds one value, or several that alias through views or in-place execution.
struct TIDEPOOL_EXPORT PlannedBuffer
{
    enum class Kind
    {
        Input,    ///< A graph input, or a persistent value of the previous run. Never written.
        Constant, ///< A model constant, or computed at reshape. Never written by a run.
        Output,   ///< An output, or a persistent value for the next run.
        Arena,    ///< Intermediate values.
        Workspace ///< One node's scratch, also in the arena.
    };

    Kind kind = Kind::Arena;
    /// Value names, in the order in which they are written. For a workspace, the node's name.
    std::vector<std::string> names;
    std::size_t              bytes = 0;
    /// The buffer's lifetime, as an inclusive range of node indices.
    std::size_t first_node = 0;
    std::size_t last_node  = 0;
    /// For an arena buffer, the byte offset or blob index that the lifetime manager assigned.
    std::size_t location = 0;
};

struct TIDEPOOL_EXPORT Plan
{
    /// In execution order.
    std::vector<PlannedNode>   nodes;
    std::vector<PlannedBuffer> buffers;
};

/// Returns one line per node, followed by any source that was generated for it.
TIDEPOOL_EXPORT std::string describe_kernels(const Plan &plan);
} // namespace arm_compute::graph
