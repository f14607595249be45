#include "arm_compute/runtime/SubTensor.h"

#include "src/core/ErrorFormat.h"

namespace arm_compute
{
SubTensor::SubTensor(ITensor *parent, const TensorShape &shape, const Coordinates &origin, bool extend_parent)
    : _parent(parent), _info(parent != nullptr ? parent->info() : nullptr, shape, origin, extend_parent)
{
    _parent_token = parent->get_lifetime_token();
}

ITensorInfo *SubTensor::info() const
{
    // A parent that has been assigned to has another info.
    if (const ITensor *parent = parent_tensor())
    {
        _info.set_parent(parent->info());
    }
    return &_info;
}

std::uint8_t *SubTensor::buffer() const
{
    return _parent != nullptr ? parent_tensor()->buffer() : nullptr;
}

std::size_t SubTensor::capacity() const
{
    return _parent != nullptr ? parent_tensor()->capacity() : 0;
}

std::uint64_t SubTensor::identity() const
{
    return _parent != nullptr ? parent_tensor()->identity() : 0;
}

const ITensor *SubTensor::parent_tensor() const
{
    TIDEPOOL_THROW_IF(_parent != nullptr && _parent_token.expired(),
                      "SubTensor: the parent has been destroyed");
    return _parent;
}
} // namespace arm_compute
