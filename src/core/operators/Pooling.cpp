#include "src/core/operators/Pooling.h"

#include "src/core/operators/Checks.h"

namespace arm_compute::ops
{
Result<std::array<DataType, 2>> Pooling::infer_types(const TensorDesc &input) const
{
    TIDEPOOL_TRY(check_float({{"input", &input}}));
    return std::array{input.type, DataType::U32};
}

Result<std::array<Dims, 2>> Pooling::infer_shapes(const TensorDesc &input) const
{
    TIDEPOOL_TRY(check_rank({"the input", &input}, 4, 4));
    TIDEPOOL_RETURN_ERROR_IF(indices != Indices::None && type != PoolingType::MAX,
                             "only MAX pooling gives indices");
    TIDEPOOL_RETURN_ERROR_IF(indices != Indices::None && input.shape.product_or_unknown() > UINT32_MAX,
                             "the input has too many elements for U32 indices");
    const Kernel size = get_kernel_size(input);
    TIDEPOOL_ASSIGN_OR_RETURN(const Dims shape, window.infer_output_shape(input, input.shape[channel_axis],
                                                                          size.height, size.width));
    return std::array{shape, shape};
}

double Pooling::count_flops_per_output(TensorDescs operands) const
{
    const Kernel size = get_kernel_size(operands.front());
    return static_cast<double>(size.height * size.width);
}
} // namespace arm_compute::ops
