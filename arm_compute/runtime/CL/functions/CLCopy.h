#pragma once

#include "arm_compute/core/Window.h"
#include "arm_compute/runtime/CL/CLFunction.h"
#include "arm_compute/runtime/functions/Copy.h"

namespace arm_compute
{
namespace functions
{
/// Copy with the parameters of ACL's OpenCL class, which can write a region of the output.
class TIDEPOOL_EXPORT ClCopy : public Copy<Cl>
{
public:
    using Copy::Copy;

    /// If `dst_window` is not null, it is the region of `output` to write. It must have steps of 1 and the
    /// shape of `input`, and the shape of `output` must already be set.
    void configure(const ICLTensor *input, ICLTensor *output, const Window *dst_window = nullptr);

    static Status validate(const ITensorInfo *input, const ITensorInfo *output,
                           const Window *dst_window = nullptr);

private:
    /// The sub-tensor for `dst_window`, or null.
    std::unique_ptr<ICLTensor> _region;
};
} // namespace functions

using CLCopy = functions::WithCompileContext<functions::ClCopy>;
} // namespace arm_compute
