#include "arm_compute/runtime/functions/MatMul.h"

#include "src/core/operators/MatMul.h"
#include "src/functions/Call.h"

namespace arm_compute::functions
{
namespace
{
Call<ops::MatMul> make_call(Argument lhs, Argument rhs, Argument dst, const MatMulInfo &info,
                            const CpuMatMulSettings &settings, const ActivationLayerInfo &act_info)
{
    const bool is_constant = rhs && rhs.info->constness() == Constness::Constant;
    return {"MatMul",
            {1, 1, act_info, settings.fast_math()},
            {make_input("lhs", lhs, matrices(info.adj_lhs())),
             is_constant ? make_weights("rhs", rhs, matrices(info.adj_rhs()))
                         : make_input("rhs", rhs, matrices(info.adj_rhs())),
             make_input("bias", nullptr).optional(), make_input("residual", nullptr).optional(),
             make_output("dst", dst)},
            settings.fixed_format() ? make_error("rhs must be a plain matrix, not a fixed-format one")
                                    : Status()};
}

Call<ops::MatMul> make_call(Argument lhs, Argument rhs, Argument dst, const MatMulInfo &info,
                            const GpuMatMulSettings & /*settings*/, const ActivationLayerInfo &act_info)
{
    return make_call(lhs, rhs, dst, info, CpuMatMulSettings(), act_info);
}
} // namespace

template <typename Backend>
void MatMul<Backend>::configure(const Tensor *lhs, const Tensor *rhs, Tensor *dst, const MatMulInfo &info,
                                const Settings &settings, const ActivationLayerInfo &act_info)
{
    configure_call<Backend>(make_call(lhs, rhs, dst, info, settings, act_info));
}

template <typename Backend>
Status MatMul<Backend>::validate(const ITensorInfo *lhs, const ITensorInfo *rhs, const ITensorInfo *dst,
                                 const MatMulInfo &info, const Settings &settings,
                                 const ActivationLayerInfo &act_info)
{
    return validate_call<Backend>(make_call(lhs, rhs, dst, info, settings, act_info));
}

TIDEPOOL_INSTANTIATE_FUNCTION(MatMul);
} // namespace arm_compute::functions
