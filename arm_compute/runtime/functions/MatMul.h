#pragma once

#include "arm_compute/function_info/MatMulInfo.h"
#include "arm_compute/runtime/functions/Function.h"

namespace arm_compute::functions
{
/// Computes a batched matrix multiplication.
template <typename Backend>
class TIDEPOOL_EXPORT MatMul : public Function
{
public:
    using Tensor = typename Backend::Tensor;
    using Function::Function;
    using Settings = std::conditional_t<std::is_same_v<Backend, Cpu>, CpuMatMulSettings, GpuMatMulSettings>;

    /// @param lhs Shape (K, M, batch...): F32, F16, QASYMM8 or QASYMM8_SIGNED.
    /// @param rhs Shape (N, K, batch...). The batch dimensions broadcast against those of `lhs`. It is
    ///     prepacked only if it is marked constant.
    /// @param dst Destination of shape (N, M, batch...).
    /// @param info Whether `lhs` and `rhs` are stored transposed.
    /// @param settings Back-end options.
    /// @param act_info Fused activation.
    void configure(const Tensor *lhs, const Tensor *rhs, Tensor *dst, const MatMulInfo &info,
                   const Settings &settings = {}, const ActivationLayerInfo &act_info = {});

    static Status validate(const ITensorInfo *lhs, const ITensorInfo *rhs, const ITensorInfo *dst,
                           const MatMulInfo &info, const Settings &settings = {},
                           const ActivationLayerInfo &act_info = {});
};
} // namespace arm_compute::functions
