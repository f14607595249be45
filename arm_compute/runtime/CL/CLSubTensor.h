#pragma once

#include "arm_compute/core/CL/ICLTensor.h"
#include "arm_compute/core/Export.h"
#include "arm_compute/runtime/SubTensor.h"

namespace arm_compute
{
/// A view of a rectangular region of a device tensor; see SubTensor. Mapping it maps its parent.
class TIDEPOOL_EXPORT CLSubTensor : public ICLTensor
{
public:
    CLSubTensor() = default;
    CLSubTensor(ICLTensor *parent, const TensorShape &shape, const Coordinates &origin,
                bool extend_parent = false)
        : _view(parent, shape, origin, extend_parent)
    {
    }

    ICLTensor *parent() { return static_cast<ICLTensor *>(_view.parent()); }

    // These throw if the parent has been destroyed.
    ITensorInfo      *info() const override { return _view.info(); }
    ITensorInfo      *info() override { return _view.info(); }
    const cl::Buffer &cl_buffer() const override { return get_checked_parent().cl_buffer(); }
    CLBufferRange     cl_buffer_range() const override { return get_checked_parent().cl_buffer_range(); }
    std::uint8_t     *buffer() const override { return _view.buffer(); }
    std::size_t       capacity() const override { return _view.capacity(); }
    std::uint64_t     identity() const override { return _view.identity(); }
    const ITensor    *parent_tensor() const override { return _view.parent_tensor(); }

protected:
    // ICLTensor maps the parent instead, so these are called only if there is none.
    std::uint8_t *do_map(cl::CommandQueue &queue, bool blocking) override;
    void          do_unmap(cl::CommandQueue          &/*queue*/) override {}

private:
    ICLTensor &get_checked_parent() const;

    SubTensor _view;
};
} // namespace arm_compute
