#pragma once

#include "arm_compute/core/Export.h"
#include "arm_compute/core/ITensorInfo.h"

namespace arm_compute
{
/// Metadata of a rectangular region of another tensor. The parent's info must outlive it.
class TIDEPOOL_EXPORT SubTensorInfo final : public ITensorInfo
{
public:
    SubTensorInfo() = default;

    /// The region has `shape` and starts at `origin`. Throws if it exceeds a non-empty `parent`, unless
    /// `extend_parent` allows the parent to grow.
    SubTensorInfo(ITensorInfo *parent, const TensorShape &shape, const Coordinates &origin,
                  bool extend_parent = false);

    std::unique_ptr<ITensorInfo> clone() const override;

    using ITensorInfo::set_parent;
};
} // namespace arm_compute
