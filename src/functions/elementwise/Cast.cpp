#include "arm_compute/runtime/functions/Cast.h"

#include "arm_compute/runtime/functions/DepthConvertLayer.h"
#include "src/core/operators/Elementwise.h"
#include "src/functions/Call.h"

namespace arm_compute::functions
{
namespace
{
Call<ops::Cast> make_call(Argument input, Argument output, ConvertPolicy policy)
{
    return {
        "Cast",
        {output.type(), policy == ConvertPolicy::SATURATE},
        {make_input("input", input), make_input("like", nullptr).optional(), make_output("output", output)}};
}

Call<ops::Cast> make_depth_convert_call(Argument input, Argument output, ConvertPolicy policy,
                                        std::uint32_t shift)
{
    Call<ops::Cast> cast = make_call(input, output, policy);
    cast.name            = "DepthConvertLayer";
    cast.options         = shift == 0 ? Status() : make_error("the shift is {} but must be 0", shift);
    return cast;
}
} // namespace

template <typename Backend>
void Cast<Backend>::configure(const Tensor *input, Tensor *output, ConvertPolicy policy)
{
    configure_call<Backend>(make_call(input, output, policy));
}

template <typename Backend>
Status Cast<Backend>::validate(const ITensorInfo *input, const ITensorInfo *output, ConvertPolicy policy)
{
    return validate_call<Backend>(make_call(input, output, policy));
}

TIDEPOOL_INSTANTIATE_FUNCTION(Cast);

template <typename Backend>
void DepthConvertLayer<Backend>::configure(const Tensor *input, Tensor *output, ConvertPolicy policy,
                                           std::uint32_t shift)
{
    configure_call<Backend>(make_depth_convert_call(input, output, policy, shift));
}

template <typename Backend>
Status DepthConvertLayer<Backend>::validate(const ITensorInfo *input, const ITensorInfo *output,
                                            ConvertPolicy policy, std::uint32_t shift)
{
    return validate_call<Backend>(make_depth_convert_call(input, output, policy, shift));
}

TIDEPOOL_INSTANTIATE_FUNCTION(DepthConvertLayer);
} // namespace arm_compute::functions
