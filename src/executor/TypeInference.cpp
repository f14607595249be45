#include "src/executor/TypeInference.h"

namespace arm_compute
{
Status infer_node_types(IrGraph &ir, const IrNode &node)
{
    std::vector<TensorDesc> inputs(node.inputs.size());
    for (std::size_t index = 0; index < inputs.size(); ++index)
    {
        const ValueId value = node.inputs[index];
        if (value == no_value)
        {
            continue;
        }
        const DataType type = ir.values[value].type;
        if (type == DataType::UNKNOWN)
        {
            return {};
        }
        // An empty constant may stand for an omitted parameter, whatever its type.
        inputs[index] = ir.find_constant(value) != nullptr ? ir.find_constant(value)->desc : TensorDesc();
        inputs[index].type = type == DataType::F16 ? DataType::F32 : type;
    }

    std::vector<TensorDesc> outputs(node.outputs.size());
    TIDEPOOL_TRY(node.operation->infer_types(inputs, outputs));

    const ValueId precision_source = node.inputs[node.operation->get_traits().precision_input];
    if (outputs.front().type == DataType::F32 && precision_source != no_value &&
        ir.values[precision_source].type == DataType::F16)
    {
        outputs.front().type = DataType::F16;
    }
    for (std::size_t index = 0; index < outputs.size(); ++index)
    {
        if (node.outputs[index] != no_value)
        {
            ir.values[node.outputs[index]].type = outputs[index].type;
        }
    }
    return {};
}

} // namespace arm_compute
