#pragma once

#include "src/cpu/operators/gemm/KGroupPackers.h"
#include "src/cpu/operators/quantized/GemmOutputStage.h"

namespace arm_compute::cpu
{
/// The GEMM driver for ops::QuantizedGemm. A few LHS micro-panels at a time are packed into scratch, which
/// also holds their accumulators until the last K block.
class QuantizedGemmDriver
{
public:
    struct Problem
    {
        Index batch_count = 1;
        /// Whether each batch entry has its own channels, like the groups of a convolution.
        bool has_groups = false;
        /// The output's rows, across the whole batch.
        FlatAxes rows;
        Index    column_stride = 1;
    };

    explicit QuantizedGemmDriver(const GemmOutputStage &output_stage) : _output_stage(output_stage) {}

    /// Unpacked weights are packed into the workspace on each run. Returns the workspace size in bytes.
    std::size_t reshape(const Problem &problem, const KGroupWeights &weights, TensorDescs operands,
                        int thread_count);
    void        run(const KGroupLhsPacker &lhs, Views views, const RunContext &context) const;

    /// Returns the packed weights. If they came unpacked, packs them into the first packing_bytes() of the
    /// workspace.
    View        packed_weights(Views views, const RunContext &context) const;
    std::size_t packing_bytes() const { return _packing_bytes; }

    const GemmOutputStage &output_stage() const { return _output_stage; }

private:
    class QuantizedMacroKernel;

    GemmOutputStage _output_stage;
    Problem         _problem;
    KGroupWeights   _weights;
    GemmDriver      _gemm;
    std::size_t     _packing_bytes = 0;
    bool            _packs_weights = false;

    /// The number of rows packed together, and the row stride of the accumulators.
    Index _chunk_rows         = 0;
    Index _accumulator_stride = 0;
    // Offsets in the macro-kernel's scratch, in 32-bit elements. The output stage's parameters come first.
    Index _row_sums_offset     = 0;
    Index _lhs_offset          = 0;
    Index _accumulators_offset = 0;
};
} // namespace arm_compute::cpu
