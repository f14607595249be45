#include "arm_compute/runtime/functions/PoolingLayer.h"

#include "src/core/operators/Pooling.h"
#include "src/functions/Call.h"

namespace arm_compute::functions
{
namespace
{
Call<ops::Pooling> make_call(Argument input, Argument output, const PoolingLayerInfo &pool_info,
                             Argument indices)
{
    using Limits              = std::numeric_limits<float>;
    const AxisMapping mapping = image(pool_info.data_layout, input);
    ops::Pooling      attributes;
    attributes.type             = pool_info.pool_type;
    attributes.window           = ops::SlidingWindow(pool_info.pad_stride_info);
    attributes.counts_padding   = !pool_info.exclude_padding;
    attributes.empty_window_max = pool_info.use_inf_as_limit      ? -Limits::infinity()
                                  : input.type() == DataType::F16 ? -half::highest
                                                                  : Limits::lowest();
    attributes.layout           = *mapping.layout;
    if (!pool_info.is_global_pooling)
    {
        attributes.kernel = {static_cast<Index>(pool_info.pool_size.height),
                             static_cast<Index>(pool_info.pool_size.width)};
    }
    if (indices)
    {
        attributes.indices =
            pool_info.use_kernel_indices ? ops::Pooling::Indices::InWindow : ops::Pooling::Indices::InInput;
    }
    return {"PoolingLayer",
            attributes,
            {make_input("input", input, mapping), make_output("output", output, mapping),
             make_output("indices", indices, mapping).optional()}};
}
} // namespace

template <typename Backend>
void PoolingLayer<Backend>::configure(const Tensor *input, Tensor *output, const PoolingLayerInfo &pool_info,
                                      Tensor *indices)
{
    configure_call<Backend>(make_call(input, output, pool_info, indices));
}

template <typename Backend>
Status PoolingLayer<Backend>::validate(const ITensorInfo *input, const ITensorInfo *output,
                                       const PoolingLayerInfo &pool_info, const ITensorInfo *indices)
{
    return validate_call<Backend>(make_call(input, output, pool_info, indices));
}

TIDEPOOL_INSTANTIATE_FUNCTION(PoolingLayer);
} // namespace arm_compute::functions
