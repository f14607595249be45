// The first half of a reshape: infers every value's type and shape from the inputs'.
//
// Shapes may depend on values, so it also runs the shape subgraph, in host memory of its own. It is
// incremental, and skips each node whose inputs have not changed.
#pragma once

#include "src/executor/Executable.h"
#include "src/executor/StagingOperator.h"

namespace arm_compute
{
class ShapeInference
{
public:
    explicit ShapeInference(const Executable &executable);

    /// Call it for each graph input before each update(). `desc` may have any strides.
    void set_input(std::size_t input, const TensorDesc &desc, const void *data);
    void set_inputs(std::span<const graph::Array> inputs);

    /// For schemas that take their shape from the output: every node sees `desc` as its first output.
    void set_requested_output(const TensorDesc &desc);

    /// Returns whether the shapes or parameters of any run-time node may have changed. Throws if the shape
    /// subgraph needs more than `budget_bytes`.
    bool update(std::size_t budget_bytes = SIZE_MAX, IScheduler *scheduler = nullptr);

    /// Indices of the graph inputs whose values shape inference reads.
    std::span<const std::size_t> get_shape_inputs() const { return _shape_inputs; }

    /// The size of the shape subgraph's outputs and workspaces.
    std::size_t get_subgraph_bytes() const { return _subgraph_bytes; }

    /// The nodes outside the shape subgraph. A fused node that rejects the current shapes is replaced by its
    /// fallback.
    std::span<const IrNode *const> get_run_time_nodes() const { return _run_time_nodes; }

    /// For each node id, whether its fallback replaces it.
    const std::vector<bool> &get_fallback_flags() const { return _uses_fallback; }

    /// The strides are dense unless `value` is a constant or an input. TensorDesc::values is set for a
    /// parameter.
    const TensorDesc &get_desc(ValueId value) const { return _values[value].desc; }

    /// The host address of an input, a constant, or an output of the shape subgraph.
    const void *get_data(ValueId value) const { return _values[value].data; }

    /// Frees the memory that the current shapes do not need.
    void trim();

private:
    struct ValueState
    {
        TensorDesc  desc;
        const void *data = nullptr;
        /// What the current update() has changed. A parameter's values count as part of its description.
        bool has_new_desc = false;
        bool has_new_data = false;
        /// Detects changes of a parameter's values.
        std::vector<Index> parameter_copy;
    };

    struct SubgraphNode
    {
        StagingOperator         op;
        std::vector<HostBuffer> outputs;
        bool                    has_work        = false;
        std::size_t             workspace_bytes = 0;
        /// The workspace and the outputs.
        std::size_t size_bytes = 0;
    };

    void read_shape_inputs();
    void visit_node(const IrNode &node, bool must_infer);
    bool infer_node(const IrNode &node);
    void reshape_subgraph_node(const IrNode &node);
    void run_subgraph_node(const IrNode &node);
    void record_new_data(ValueId value);

    [[noreturn]] void throw_inference_error(const IrNode &node, const std::runtime_error &error) const;

    const IrGraph                             &_ir;
    Index                                      _max_output_elements;
    TensorDesc                                 _requested_output;
    IScheduler                                *_scheduler = nullptr;
    std::vector<ValueState>                    _values;
    std::vector<bool>                          _uses_fallback;  // By node id.
    std::vector<std::unique_ptr<SubgraphNode>> _subgraph_nodes; // By node id; null until first use.
    std::vector<std::size_t>                   _shape_inputs;
    std::size_t                                _subgraph_bytes = 0;
    std::size_t                                _budget_bytes   = 0;
    std::vector<const IrNode *>                _run_time_nodes;
    /// False until an update succeeds, and after one fails.
    bool _is_valid       = false;
    bool _needs_new_plan = false;
    bool _has_new_input  = false;

    std::vector<TensorDesc> _operands;
    std::vector<View>       _views;
    HostBuffer              _workspace;
};
} // namespace arm_compute
