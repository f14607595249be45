#include "arm_compute/core/SubTensorInfo.h"

#include "arm_compute/core/TensorInfo.h"
#include "src/core/ErrorFormat.h"

namespace arm_compute
{
SubTensorInfo::SubTensorInfo(ITensorInfo *parent, const TensorShape &shape, const Coordinates &origin,
                             bool extend_parent)
{
    TIDEPOOL_THROW_IF(parent == nullptr, "SubTensor: the parent is null");
    TIDEPOOL_THROW_IF(std::ranges::min(origin) < 0, "SubTensor: the coordinates must not be negative");
    attach(parent, origin, extend_parent);
    set_tensor_shape(shape);
    TIDEPOOL_THROW_IF(parent->tensor_shape().total_size() != 0 && !fits_parent(),
                      "SubTensor: a box of {} at these coordinates reaches outside the parent's {}",
                      to_string(shape), to_string(parent->tensor_shape()));
}

std::unique_ptr<ITensorInfo> SubTensorInfo::clone() const
{
    // A clone stands alone, so that changing it leaves the parent as it is.
    return std::make_unique<TensorInfo>(*this);
}
} // namespace arm_compute
