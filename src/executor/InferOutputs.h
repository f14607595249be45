#pragma once

#include "src/executor/IrGraph.h"

namespace arm_compute
{
/// No shape depends on more values than a Split has outputs.
constexpr Index max_parameter_elements = 1 << 16;

inline const TensorDesc absent_operand;

/// Returns the operands of `node`, in `storage`. The inputs come from `get_desc(value)`, and the outputs are
/// unspecified.
template <typename GetDesc>
std::span<TensorDesc> gather_inputs(const IrNode &node, const GetDesc &get_desc,
                                    std::vector<TensorDesc> &storage)
{
    const std::size_t operand_count = node.inputs.size() + node.outputs.size();
    storage.resize(std::max(storage.size(), operand_count));
    for (std::size_t index = 0; index < node.inputs.size(); ++index)
    {
        storage[index] = node.inputs[index] != no_value ? get_desc(node.inputs[index]) : absent_operand;
    }
    return {storage.data(), operand_count};
}

/// Infers the outputs at the end of `operands` from the inputs at its start, and checks their sizes. An
/// omitted output becomes absent.
Status infer_outputs(const IrNode &node, std::span<TensorDesc> operands,
                     Index max_output_elements = INT64_MAX);
} // namespace arm_compute
