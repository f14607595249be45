#include "arm_compute/runtime/functions/NormalizationLayer.h"

#include "src/core/operators/Normalization.h"
#include "src/functions/Call.h"

namespace arm_compute::functions
{
namespace
{

Call<ops::LocalResponseNormalization> make_call(Argument input, Argument output,
                                                const NormalizationLayerInfo &norm_info)
{
    const DataLayout layout = input.layout();
    return {"NormalizationLayer",
            {norm_info, layout},
            {make_input("input", input, image(layout)), make_output("output", output, image(layout))}};
}
} // namespace

template <typename Backend>
void NormalizationLayer<Backend>::configure(const Tensor *input, Tensor *output,
                                            const NormalizationLayerInfo &norm_info)
{
    configure_call<Backend>(make_call(input, output, norm_info));
}

template <typename Backend>
Status NormalizationLayer<Backend>::validate(const ITensorInfo *input, const ITensorInfo *output,
                                             const NormalizationLayerInfo &norm_info)
{
    return validate_call<Backend>(make_call(input, output, norm_info));
}

TIDEPOOL_INSTANTIATE_FUNCTION(NormalizationLayer);
} // namespace arm_compute::functions
