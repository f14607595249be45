// The ONNX operators. Each family lists its own, beside the functions that lower them.
#pragma once

#include "src/graph/lowering/NodeReader.h"

namespace arm_compute::graph::lowering
{
struct OperatorEntry
{
    std::string_view name;
    /// The oldest opset in which the operator has the inputs and the semantics that `lower` implements.
    int min_opset;
    void (*lower)(NodeReader &);
    /// For the manual: what of ONNX's definition is not supported.
    std::string_view limits{};
};

/// A lowering function that serves several operators, with the arguments for one of them.
template <auto Function, auto... Arguments>
void bind_arguments(NodeReader &node)
{
    Function(node, Arguments...);
}

/// For a schema with no attributes, whose first `InputCount` inputs are the node's.
template <typename Schema, std::size_t InputCount>
void lower_direct(NodeReader &node)
{
    std::vector<ValueId> inputs(InputCount);
    std::ranges::generate(inputs, [&, index = std::size_t{0}]() mutable { return node.input(index++); });
    node.write(Schema(), inputs);
}

extern const std::span<const OperatorEntry> elementwise_operators;
extern const std::span<const OperatorEntry> layer_operators;
extern const std::span<const OperatorEntry> data_movement_operators;
extern const std::span<const OperatorEntry> quantized_operators;
extern const std::span<const OperatorEntry> reduction_operators;

/// The operands `a` and `b` of a Gemm, transposed as its attributes transA and transB say.
std::array<ValueId, 2> add_gemm_operands(NodeReader &node, ValueId a, ValueId b);

/// Adds the IR nodes for `node`, or throws the reason why it is not supported.
void lower_operator(NodeReader &node);
} // namespace arm_compute::graph::lowering
