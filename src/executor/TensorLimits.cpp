#include "src/executor/TensorLimits.h"

#include "src/core/ErrorFormat.h"
#include "src/core/Saturating.h"

namespace arm_compute
{
Status check_size(DataType type, std::span<const Index> shape)
{
    TIDEPOOL_RETURN_ERROR_IF(shape.size() > max_rank, "has {} axes, but the limit is {}", shape.size(),
                             max_rank);
    for (const Index extent : shape)
    {
        TIDEPOOL_RETURN_ERROR_IF(extent < 0 || extent > max_extent,
                                 "has an extent of {}, but each must be from 0 to {}", extent, max_extent);
    }
    TIDEPOOL_RETURN_ERROR_IF(compute_size_bytes(type, shape) > max_tensor_bytes,
                             "has the shape {}, which is over the limit of {} bytes", format_shape(shape),
                             max_tensor_bytes);
    return {};
}

Status check_supported(DataType type)
{
    using enum DataType;
    const bool is_supported =
        type == F32 || type == F16 || type == S32 || type == S64 || type == S8 || type == U8 || type == BOOL;
    return is_supported ? Status() : make_error("the type {} is not supported", graph::type_name(type));
}

void check_output_capacity(const std::string &name, const TensorDesc &output, std::size_t capacity_bytes)
{
    TIDEPOOL_THROW_IF(get_size_bytes(output) > capacity_bytes,
                      "output '{}' is {} {} and needs {} bytes, but is bound to {}", name,
                      graph::type_name(output.type), output.shape, get_size_bytes(output), capacity_bytes);
}

TensorDesc make_tensor_desc(const graph::Array &array)
{
    return make_dense(array.type(), Dims().append(array.shape()));
}
} // namespace arm_compute
