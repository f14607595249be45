// Each F16 value becomes F32 and keeps its id. New values hold the F16 data at the graph's inputs and
// outputs, and inside each explicit cast, which must still round.
#include "src/core/Overlap.h"

#include "src/core/operators/Convolution.h"
#include "src/core/operators/Elementwise.h"
#include "src/core/operators/Layout.h"
#include "src/graph/ModelFile.h"
#include "src/graph/compile/Compile.h"
#include "src/graph/compile/fp16/Casts.h"

#include <unordered_map>

namespace arm_compute::graph
{
namespace
{
/// Adds the F16 form of a promoted value. It has the same name, for messages and plans.
ValueId add_fp16_value(IrGraph &ir, ValueId promoted)
{
    const ValueId value            = ir.add_value(ir.values[promoted].name, DataType::F16);
    ir.values[value].declared_rank = ir.values[promoted].declared_rank;
    return value;
}

void append_promoted_node(IrGraph &ir, IrNode node)
{
    const ValueId input         = node.inputs.front();
    const ValueId output        = node.outputs.front();
    const bool is_cast_to_float = node.operation.is<ops::Cast>() && ir.values[output].type == DataType::F32;
    if (is_cast_to_float && ir.values[input].was_fp16)
    {
        ir.nodes.push_back({node.name, node.op_type, ops::Identity(), {input}, {output}});
    }
    else if (is_cast_to_float && ir.values[output].was_fp16)
    {
        const ValueId rounded = add_fp16_value(ir, output);
        ir.nodes.push_back({node.name, node.op_type, ops::Cast{DataType::F16}, {input}, {rounded}});
        ir.nodes.push_back(make_cast_node(ir, rounded, output));
    }
    else
    {
        ir.nodes.push_back(std::move(node));
    }
}

} // namespace

PromotedConstants promote_fp16(IrGraph &ir)
{
    PromotedConstants promoted_constants;
    for (IrValue &value : ir.values)
    {
        value.was_fp16 = value.type == DataType::F16;
        value.type     = value.was_fp16 ? DataType::F32 : value.type;
        if (value.was_fp16 && value.constant)
        {
            const ConstantTensor original =
                std::exchange(*value.constant, convert_constant(*value.constant, DataType::F32));
            onnx::drop_if_mapped(original.data.get(), get_byte_span(original.desc));
            promoted_constants[value.constant->data] = {value.constant->data.get(), original.data};
        }
    }

    std::vector<IrNode> nodes = std::exchange(ir.nodes, {});
    for (ValueId &input : ir.inputs)
    {
        if (const ValueId promoted = input; ir.values[promoted].was_fp16)
        {
            input = add_fp16_value(ir, promoted);
            ir.nodes.push_back(make_cast_node(ir, input, promoted));
        }
    }
    for (IrNode &node : nodes)
    {
        append_promoted_node(ir, std::move(node));
    }
    for (ValueId &output : ir.outputs)
    {
        if (const ValueId promoted = output; ir.values[promoted].was_fp16)
        {
            output = add_fp16_value(ir, promoted);
            ir.nodes.push_back(make_cast_node(ir, promoted, output));
        }
    }
    return promoted_constants;
}

void restore_fp16_weights(IrGraph &ir, const PromotedConstants &promoted_constants)
{
    std::unordered_map<ValueId, ValueId> fp16_values;
    for_each_node(
        ir.nodes,
        [&](IrNode &node)
        {
            // Weights that a pass has computed are not in the map, but a view shares the buffer that it
            // selects from.
            const ValueId weights =
                node.inputs.size() > ops::weights_input ? node.inputs[ops::weights_input] : no_value;
            const ConstantTensor *const fp32 = ir.find_constant(weights);
            const auto                  promoted =
                fp32 != nullptr ? promoted_constants.find(fp32->data) : promoted_constants.end();
            if (promoted == promoted_constants.end() ||
                !node.operation->can_pack(ops::weights_input, fp32->desc))
            {
                return;
            }
            if (bool *const allows_fp16_weights = node.operation.edit_attributes().allows_fp16_weights)
            {
                const auto &[fp32_data, fp16_data] = promoted->second;
                const Index offset =
                    static_cast<const float *>(fp32->data.get()) - static_cast<const float *>(fp32_data);
                const ConstantTensor fp16(
                    {DataType::F16, fp32->desc.shape, fp32->desc.strides},
                    {fp16_data, static_cast<const std::byte *>(fp16_data.get()) + offset * sizeof(half)});
                const auto [entry, is_new] = fp16_values.try_emplace(weights);
                entry->second = is_new ? ir.add_constant(ir.values[weights].name, fp16) : entry->second;
                node.inputs[ops::weights_input] = entry->second;
                *allows_fp16_weights            = true;
            }
        });
}
} // namespace arm_compute::graph
