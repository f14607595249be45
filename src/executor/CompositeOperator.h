// An IR graph as a single operator, whose intermediate values lie in its workspace.
#pragma once

#include "src/executor/IrGraph.h"

namespace arm_compute
{
/// The schema. The graph has one output, whose bits are the operator's first output. Each node may read the
/// description of that output, and the first node takes any packed weights, at the operator's own input
/// indices.
struct CompositeOp
{
    enum class InPlace
    {
        Never,
        Always,
        LikeFirstNode ///< The first node reads the inputs at the same indices, and no other node reads them.
    };

    OpSchema::Arity  get_arity() const { return arity; }
    Result<DataType> infer_types() const { return output_type; }
    Status           infer(TensorDescs operands, std::span<TensorDesc> outputs) const;
    bool             may_overwrite(std::size_t input) const;

    OpSchema::Arity arity{1, 1};
    DataType        output_type = DataType::UNKNOWN;
    InPlace         in_place    = InPlace::Never;

    IrGraph ir{};
    /// For each of ir.inputs, the index of the operand that it reinterprets as its own type.
    std::vector<std::size_t> input_operands{};
    /// Intermediate values that lie in the output, where later nodes overwrite them in place.
    std::vector<ValueId> output_aliases{};

    // Kept between calls of infer(), so that a change of shape allocates nothing.
    mutable std::vector<TensorDesc> value_descs{};
    mutable std::vector<TensorDesc> operand_storage{};
};

std::unique_ptr<Operator> create_operator(const Backend &backend, const CompositeOp &composite,
                                          DataType float_type = DataType::F32);
} // namespace arm_compute
