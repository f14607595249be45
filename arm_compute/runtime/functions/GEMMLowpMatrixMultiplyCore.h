#pragma once

#include "arm_compute/runtime/functions/Function.h"

namespace arm_compute::functions
{
/// Computes the integer matrix multiplication (a + a_offset) * (b + b_offset) + c. Unlike in every other
/// function, the quantization offsets are added.
template <typename Backend>
class TIDEPOOL_EXPORT GEMMLowpMatrixMultiplyCore : public Function
{
public:
    using Tensor = typename Backend::Tensor;
    using Function::Function;

    /// @param a LHS of shape (K, M, batch...): QASYMM8, QASYMM8_SIGNED, U8 or S8.
    /// @param b RHS of an 8-bit type, with the shape that GEMM takes.
    /// @param c Bias with one S32 value per column, or null. It may be F32 if `output` is F32.
    /// @param output S32 accumulators; or the result of the output stage in `gemm_info`; or F32, which is the
    ///     accumulators times both scales, plus `c` if that is F32.
    /// @param gemm_info GEMM options and the output stage. Accumulation into `output` is not supported.
    void configure(const Tensor *a, const Tensor *b, const Tensor *c, Tensor *output,
                   const GEMMInfo &gemm_info = {});

    static Status validate(const ITensorInfo *a, const ITensorInfo *b, const ITensorInfo *c,
                           const ITensorInfo *output, const GEMMInfo &gemm_info = {});
};
} // namespace arm_compute::functions
