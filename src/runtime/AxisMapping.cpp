#include "src/runtime/AxisMapping.h"

#include "arm_compute/core/TensorInfo.h"
#include "src/core/ErrorFormat.h"
#include "src/core/Saturating.h"

namespace arm_compute
{
namespace
{
Status check_size(const TensorShape &shape, std::size_t size_bytes)
{
    TIDEPOOL_RETURN_ERROR_IF(size_bytes > max_tensor_bytes || std::ranges::max(shape) > max_extent,
                             "is too large at {}: the limits are {} elements in a dimension and {} bytes",
                             to_string(shape), max_extent, max_tensor_bytes);
    return {};
}

/// Bytes from the start of the buffer to the end of the last element.
std::size_t compute_end_offset(const ITensorInfo &info)
{
    std::size_t size_bytes = saturating_add(info.offset_first_element_in_bytes(), info.element_size());
    for (std::size_t dimension = 0; dimension < MAX_DIMS; ++dimension)
    {
        size_bytes = saturating_add(size_bytes, saturating_multiply(info.dimension(dimension) - 1,
                                                                    info.strides_in_bytes()[dimension]));
    }
    return size_bytes;
}

bool is_dimension_dynamic(const ITensorInfo &info, std::size_t dimension)
{
    return info.tensor_dims_state()[dimension] == ITensorInfo::get_dynamic_state_value() ||
           info.tensor_shape().total_size() == 0;
}
} // namespace

Status check_layout(const AxisMapping &mapping, DataLayout tensor_layout)
{
    TIDEPOOL_RETURN_ERROR_IF(mapping.layout && mapping.layout != DataLayout::NCHW &&
                                 mapping.layout != DataLayout::NHWC,
                             "is {} but must be NCHW or NHWC", string_from_data_layout(*mapping.layout));
    TIDEPOOL_RETURN_ERROR_IF(mapping.checks_layout && tensor_layout != mapping.layout,
                             "is {} but must be {}, like the input", string_from_data_layout(tensor_layout),
                             string_from_data_layout(*mapping.layout));
    return {};
}

Result<TensorDesc> to_tensor_desc(const AxisMapping &mapping, const ITensorInfo &info, bool is_written)
{
    const TensorShape &shape         = info.tensor_shape();
    const std::size_t  element_count = shape.total_size();
    TIDEPOOL_RETURN_ERROR_IF(element_count == 0, "{}",
                             info.is_dynamic()
                                 ? "is dynamic and has no elements; call set_tensor_shape() before run()"
                                 : "has no elements; init() its allocator or call set_dynamic(true) first");
    TIDEPOOL_RETURN_ERROR_IF(info.data_type() == DataType::UNKNOWN,
                             "has no data type; init() its allocator first");
    TIDEPOOL_RETURN_ERROR_IF(info.num_channels() != 1, "has {} scalars in an element but must have 1",
                             info.num_channels());
    const std::size_t element_size = info.element_size();
    TIDEPOOL_TRY(check_size(
        shape, std::max<std::uint64_t>(info.total_size(), saturating_multiply(element_count, element_size))));
    TIDEPOOL_RETURN_ERROR_IF(!info.fits_parent(), "reaches outside its parent tensor");
    TIDEPOOL_RETURN_ERROR_IF(compute_end_offset(info) > info.total_size(),
                             "has strides that reach past its total size of {} bytes", info.total_size());

    TensorDesc operand{info.data_type()};
    for (const Index dimension : mapping.dimensions)
    {
        const std::size_t stride = shape[dimension] > 1 ? info.strides_in_bytes()[dimension] : element_size;
        const bool is_element_aligned = (stride | info.offset_first_element_in_bytes()) % element_size == 0;
        TIDEPOOL_RETURN_ERROR_IF(
            !is_element_aligned || (dimension == 0 && stride != element_size) || (stride == 0 && is_written),
            "has a stride of {} bytes in dimension {}, but dimension 0 must be contiguous, "
            "and strides and the offset whole numbers of elements",
            stride, dimension);
        operand.shape.push_back(static_cast<Index>(shape[dimension]));
        operand.strides.push_back(static_cast<Index>(stride / element_size));
    }
    TIDEPOOL_RETURN_ERROR_IF(static_cast<std::size_t>(operand.element_count()) != element_count,
                             "has {} dimensions but may have at most {}", shape.num_dimensions(),
                             operand.rank());
    return operand;
}

Result<TensorDesc> to_partial_tensor_desc(const AxisMapping &mapping, const ITensorInfo &info,
                                          bool is_written)
{
    if (!info.is_dynamic())
    {
        return to_tensor_desc(mapping, info, is_written);
    }
    TensorShape static_shape(1U);
    for (std::size_t dimension = 0; dimension < MAX_DIMS; ++dimension)
    {
        static_shape.set(dimension, is_dimension_dynamic(info, dimension) ? 1 : info.dimension(dimension));
    }
    TIDEPOOL_ASSIGN_OR_RETURN(
        const TensorDesc static_desc,
        to_tensor_desc(mapping, TensorInfo(static_shape, info.num_channels(), info.data_type()), is_written));
    Dims shape = static_desc.shape;
    for (int axis = 0; axis < shape.size(); ++axis)
    {
        shape[axis] = is_dimension_dynamic(info, mapping.dimensions[axis]) ? unknown_extent : shape[axis];
    }
    return make_dense(info.data_type(), shape);
}

Result<TensorShape> to_tensor_shape(const AxisMapping &mapping, const TensorDesc &operand)
{
    // The trailing axes are aligned, whatever the rank of `operand`.
    const Dims &dimensions = mapping.dimensions;
    TensorShape shape(1U);
    for (int axis = -1; axis >= -operand.rank(); --axis)
    {
        if (axis >= -dimensions.size())
        {
            shape.set(dimensions[axis], operand.shape[axis]);
        }
        else if (operand.shape[axis] != 1)
        {
            return make_error("would have more than {} dimensions", dimensions.size());
        }
    }
    TIDEPOOL_TRY(check_size(shape, saturating_multiply(shape.total_size(), operand.element_size())));
    return shape;
}

Status check_data_type(const ITensorInfo &info, DataType type)
{
    TIDEPOOL_RETURN_ERROR_IF(info.data_type() != type, "is {} but must be {}", info.data_type(), type);
    return {};
}

Status check_output(const ITensorInfo &info, DataType type, const TensorShape &shape)
{
    TIDEPOOL_TRY(check_data_type(info, type));
    TIDEPOOL_RETURN_ERROR_IF(!std::ranges::equal(info.tensor_shape(), shape), "is {} but must be {}",
                             to_string(info.tensor_shape()), to_string(shape));
    return {};
}

Status check_dynamic_output(const ITensorInfo &info, DataType type, const TensorShape &shape)
{
    for (std::size_t dimension = 0; dimension < MAX_DIMS; ++dimension)
    {
        TIDEPOOL_RETURN_ERROR_IF(!is_dimension_dynamic(info, dimension) &&
                                     info.dimension(dimension) != shape[dimension],
                                 "is {} but must be {}, and its dimension {} is static",
                                 to_string(info.tensor_shape()), to_string(shape), dimension);
    }
    return check_data_type(info, type);
}
} // namespace arm_compute
