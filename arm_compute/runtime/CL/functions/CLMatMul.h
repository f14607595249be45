#pragma once

#include "arm_compute/runtime/CL/CLFunction.h"
#include "arm_compute/runtime/functions/MatMul.h"

namespace arm_compute
{
namespace functions
{
/// MatMul with the parameters of ACL's OpenCL class, whose validate() takes no settings.
class TIDEPOOL_EXPORT ClMatMul : public MatMul<Cl>
{
public:
    using MatMul::MatMul;

    static Status validate(const ITensorInfo *lhs, const ITensorInfo *rhs, const ITensorInfo *dst,
                           const MatMulInfo &info, const ActivationLayerInfo &act_info = {})
    {
        return MatMul::validate(lhs, rhs, dst, info, GpuMatMulSettings(), act_info);
    }
};
} // namespace functions

using CLMatMul = functions::WithCompileContext<functions::ClMatMul>;
} // namespace arm_compute
