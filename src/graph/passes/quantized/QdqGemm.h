#pragma once

#include "src/graph/passes/quantized/QdqParams.h"

namespace arm_compute::graph
{
/// A float convolution or matrix multiplication, and the quantization of its operands.
struct QdqGemm
{
    const IrNode    &float_node;
    const QdqParams &input;
    const QdqParams &weights;
    /// Null for biases that are not dequantized.
    const QdqParams *biases;
};

/// The quantized node that writes `result`: as F32, or else quantized as `output` and clamped to `bounds`.
/// Empty if the operands do not allow one.
std::optional<IrNode> try_make_quantized_gemm(const QdqGemm &gemm, ValueId result,
                                              const std::optional<ops::QuantParams> &output,
                                              ops::IntegerRange bounds, IrGraph &ir);
} // namespace arm_compute::graph
