#pragma once

#include "arm_compute/core/Export.h"
#include "arm_compute/graph/Graph.h"

#include <memory>

namespace arm_compute::graph
{
struct CompiledModel;

enum class Device
{
    Cpu,
    /// CLScheduler's context, which is initialized on the default device if necessary.
    OpenCl
};

/// The reduced precision that a float32 model may use where that is faster. Its inputs, outputs and
/// accumulators stay float32.
enum class Precision
{
    Float32,
    /// On OpenCL, weights and intermediate values are stored as float16. No effect on the CPU.
    Float16,
    /// On a CPU where it is faster, GEMMs with constant weights round both operands to bfloat16.
    BFloat16
};

/// Graph optimizations for speed and memory; docs/graphs.md describes each. None changes results by more than
/// rounding.
struct TIDEPOOL_EXPORT Optimizations
{
    /// Disables every optimization: each node runs unmodified, and each value has its own memory.
    static Optimizations none();

    bool constant_folding                = true;
    bool dead_node_removal               = true;
    bool shape_list_recognition          = true;
    bool squeeze_sinking                 = true;
    bool batch_normalization_folding     = true;
    bool nhwc_propagation                = true;
    bool bias_fusion                     = true;
    bool activation_fusion               = true;
    bool residual_fusion                 = true;
    bool gelu_recognition                = true;
    bool silu_recognition                = true;
    bool softmax_recognition             = true;
    bool layer_normalization_recognition = true;
    bool attention_recognition           = true;

    /// QDQ fusion: float nodes between DequantizeLinear and QuantizeLinear run as integer operators. A result
    /// may then differ by one quantization step.
    bool integer_recognition = true;
    /// On OpenCL, fuses elementwise nodes with each other and with the preceding kernel, in generated code.
    bool kernel_generation = true;
    /// On the CPU, executes sequences of convolution, pooling and elementwise nodes on large images in row
    /// tiles. On OpenCL, fuses a convolution and a depthwise convolution on small images into one launch.
    bool depth_first = true;
    /// Reorders the nodes to reduce peak memory.
    bool scheduling = true;
    /// An output may overwrite an input that nothing reads later.
    bool in_place = true;
    /// Reshapes, slices and concatenations become zero-copy views where strides can express them.
    bool views = true;
    /// Values with disjoint lifetimes may share memory.
    bool shared_arena = true;

    Precision precision = Precision::Float32;
};

/// A compiled graph that runs at any shape: validated, optimized, and with prepacked weights. It is
/// immutable, so sessions on any threads can share it. Copies of a Model share the compiled graph.
class TIDEPOOL_EXPORT Model
{
public:
    /// Compiles `graph` for `device`, and keeps no reference to it or its constants.
    /// @throws std::runtime_error Listing everything that is unsupported, or naming a value that is missing
    /// or written twice, or the nodes of a cycle.
    Model(const Graph &graph, Device device, const Optimizations &optimizations = {});
    explicit Model(const Graph &graph, const Optimizations &optimizations = {})
        : Model(graph, Device::Cpu, optimizations)
    {
    }

    const std::vector<ValueInfo> &inputs() const;
    /// Their types are inferred, and their shapes are as declared.
    const std::vector<ValueInfo> &outputs() const;

    /// Returns the size of the constants after packing, in bytes.
    std::size_t weight_bytes() const;

private:
    friend class Session;
    std::shared_ptr<const CompiledModel> _model;
};
} // namespace arm_compute::graph
