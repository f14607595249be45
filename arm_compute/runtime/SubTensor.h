#pragma once

#include "arm_compute/core/Export.h"
#include "arm_compute/core/ITensor.h"
#include "arm_compute/core/SubTensorInfo.h"

namespace arm_compute
{
/// A view of a rectangular region of another tensor. It tracks changes to the parent's memory and strides.
class TIDEPOOL_EXPORT SubTensor : public ITensor
{
public:
    SubTensor() = default;

    /// The region has `shape` and starts at `origin`. Throws if it exceeds a non-empty `parent`, unless
    /// `extend_parent` allows the parent to grow.
    SubTensor(ITensor *parent, const TensorShape &shape, const Coordinates &origin,
              bool extend_parent = false);

    ITensor *parent() { return _parent; }

    // These throw if the parent has been destroyed.
    ITensorInfo   *info() const override;
    ITensorInfo   *info() override { return static_cast<const SubTensor *>(this)->info(); }
    std::uint8_t  *buffer() const override;
    std::size_t    capacity() const override;
    std::uint64_t  identity() const override;
    const ITensor *parent_tensor() const override;

private:
    ITensor                  *_parent = nullptr;
    std::weak_ptr<const void> _parent_token;
    mutable SubTensorInfo     _info;
};
} // namespace arm_compute
