#pragma once

#include "arm_compute/runtime/functions/Function.h"

namespace arm_compute::functions
{
/// Computes d = alpha * a * b + beta * c. All tensors are F32, or all are F16.
template <typename Backend>
class TIDEPOOL_EXPORT GEMM : public Function
{
public:
    using Tensor = typename Backend::Tensor;
    using Function::Function;

    /// @param a LHS of shape (K, M, batch...).
    /// @param b RHS of shape (N, K), with the batch dimensions of `a` or none.
    /// @param c Addend, broadcast to the shape of `d`. It may be `d`, and is not read if it is null or `beta`
    ///     is 0.
    /// @param d Destination of shape (N, M, batch...).
    /// @param alpha,beta Scale factors of a * b and of `c`.
    /// @param gemm_info Transposition, constness of `b`, accumulation and fused activation.
    void configure(const Tensor *a, const Tensor *b, const Tensor *c, Tensor *d, float alpha, float beta,
                   const GEMMInfo &gemm_info = {});

    static Status validate(const ITensorInfo *a, const ITensorInfo *b, const ITensorInfo *c,
                           const ITensorInfo *d, float alpha, float beta, const GEMMInfo &gemm_info = {});
};
} // namespace arm_compute::functions
