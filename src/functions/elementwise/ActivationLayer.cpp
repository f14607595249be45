#include "arm_compute/runtime/functions/ActivationLayer.h"

#include "src/core/operators/Elementwise.h"
#include "src/functions/Call.h"

namespace arm_compute::functions
{
namespace
{

Call<ops::Activation> make_call(Argument input, Argument output, const ActivationLayerInfo &act_info)
{
    return {"ActivationLayer",
            {act_info},
            {make_input("input", input), make_output("output", output.or_else(input))}};
}
} // namespace

template <typename Backend>
void ActivationLayer<Backend>::configure(const Tensor *input, Tensor *output,
                                         const ActivationLayerInfo &act_info)
{
    configure_call<Backend>(make_call(input, output, act_info));
}

template <typename Backend>
Status ActivationLayer<Backend>::validate(const ITensorInfo *input, const ITensorInfo *output,
                                          const ActivationLayerInfo &act_info)
{
    return validate_call<Backend>(make_call(input, output, act_info));
}

TIDEPOOL_INSTANTIATE_FUNCTION(ActivationLayer);
} // namespace arm_compute::functions
