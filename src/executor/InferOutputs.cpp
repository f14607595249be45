#include "src/executor/InferOutputs.h"

#include "src/core/ErrorFormat.h"
#include "src/executor/TensorLimits.h"

namespace arm_compute
{
Status infer_outputs(const IrNode &node, std::span<TensorDesc> operands, Index max_output_elements)
{
    const std::span outputs = operands.last(node.outputs.size());
    TIDEPOOL_TRY(node.operation->infer(operands, outputs));
    for (std::size_t index = 0; index < outputs.size(); ++index)
    {
        TensorDesc &output = outputs[index];
        if (node.outputs[index] == no_value)
        {
            output = absent_operand;
            continue;
        }
        TIDEPOOL_TRY(add_error_context("the output", check_size(output.type, output.shape)));
        TIDEPOOL_RETURN_ERROR_IF(output.element_count() > max_output_elements,
                                 "the output {} has {} elements, but the limit is {}", output.shape,
                                 output.element_count(), max_output_elements);
    }
    return {};
}
} // namespace arm_compute
