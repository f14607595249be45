#include "src/core/OpSchema.h"

#include "src/core/operators/Checks.h"

namespace arm_compute
{
Result<DataType> infer_view_type(const OpSchema &schema, TensorDescs inputs)
{
    for (std::size_t index = 1; index < inputs.size(); ++index)
    {
        if (inputs[index].is_present() && schema.get_input_usage(index) == InputUsage::Parameter)
        {
            TIDEPOOL_TRY(ops::check_indices({{"a parameter", &inputs[index]}}));
        }
    }
    return inputs.front().type;
}
} // namespace arm_compute
