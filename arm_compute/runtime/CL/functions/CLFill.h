#pragma once

#include "arm_compute/core/Window.h"
#include "arm_compute/runtime/CL/CLFunction.h"
#include "arm_compute/runtime/functions/Fill.h"

namespace arm_compute
{
namespace functions
{
/// Fill with the parameters of ACL's OpenCL class, which can set a region of the tensor.
class TIDEPOOL_EXPORT ClFill : public Fill<Cl>
{
public:
    using Fill::Fill;

    /// If `window` is not null, it is the region of `tensor` to set, with steps of 1.
    void configure(ICLTensor *tensor, const PixelValue &constant_value, const Window *window = nullptr);

    static Status validate(const ITensorInfo *tensor, const PixelValue &constant_value,
                           const Window *window = nullptr);

private:
    /// The sub-tensor for `window`, or null.
    std::unique_ptr<ICLTensor> _region;
};
} // namespace functions

using CLFill = functions::WithCompileContext<functions::ClFill>;
} // namespace arm_compute
