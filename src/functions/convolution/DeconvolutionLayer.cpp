#include "arm_compute/runtime/functions/DeconvolutionLayer.h"
#include "src/core/operators/Deconvolution.h"
#include "src/functions/Call.h"
#include "src/functions/GemmOptions.h"

namespace arm_compute::functions
{
namespace
{
Call<ops::Deconvolution> make_deconvolution_call(Argument input, Argument weights, Argument biases,
                                                 Argument output, const PadStrideInfo &info,
                                                 const WeightsInfo &weights_info)
{
    const DataLayout   layout = input.layout();
    ops::Deconvolution attributes;
    attributes.window = ops::SlidingWindow(info, {1, 1});
    attributes.layout = layout;
    // The operator's weights have their input channels first.
    AxisMapping weights_mapping = image(layout);
    std::swap(weights_mapping.dimensions[0], weights_mapping.dimensions[1]);
    return {"DeconvolutionLayer",
            attributes,
            {make_input("input", input, image(layout)),
             make_weights("weights", weights, weights_mapping).with_constness(get_constness(weights_info)),
             make_weights("biases", biases, vector()).optional(),
             make_output("output", output, image(layout))},
            check_weights_info(weights_info)};
}
} // namespace

template <typename Backend>
void DeconvolutionLayer<Backend>::configure(const Tensor *input, const Tensor *weights, const Tensor *biases,
                                            Tensor *output, const PadStrideInfo          &info,
                                            bool /*enable_fast_math*/, const WeightsInfo &weights_info)
{
    configure_call<Backend>(make_deconvolution_call(input, weights, biases, output, info, weights_info));
}

template <typename Backend>
Status DeconvolutionLayer<Backend>::validate(const ITensorInfo *input, const ITensorInfo *weights,
                                             const ITensorInfo *biases, const ITensorInfo *output,
                                             const PadStrideInfo &info, bool /*enable_fast_math*/,
                                             const WeightsInfo   &weights_info)
{
    return validate_call<Backend>(
        make_deconvolution_call(input, weights, biases, output, info, weights_info));
}

TIDEPOOL_INSTANTIATE_FUNCTION(DeconvolutionLayer);
} // namespace arm_compute::functions
