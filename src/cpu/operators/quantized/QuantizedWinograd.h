#pragma once

#include "src/cpu/operators/convolution/Winograd.h"
#include "src/cpu/operators/gemm/KGroupPackers.h"
#include "src/cpu/operators/quantized/GemmOutputStage.h"

namespace arm_compute::cpu
{
/// Winograd convolution of 8-bit images, in either layout, bit-identical to direct convolution. It serves
/// processors without an int8 dot product, whose weights are packed as int16.
class QuantizedWinograd
{
public:
    /// Returns the workspace size in bytes, or 0 if Winograd is not suitable.
    std::size_t reshape(const Im2colGeometry &im2col, const KGroupWeights &weights, const TensorDesc &output,
                        int thread_count);

    /// The weights' zero point, which may change between runs, must be the middle of their range.
    bool is_applicable(const GemmOutputStage &output_stage, Views views) const;

    void run(const GemmOutputStage &output_stage, Views views, View packed_weights,
             const RunContext &context) const;

private:
    class Int8Io;

    Winograd<KGroup> _winograd;
    bool             _is_suitable = false;
    TensorDesc       _input;
    TensorDesc       _output;
    KGroupWeights    _weights;
};
} // namespace arm_compute::cpu
