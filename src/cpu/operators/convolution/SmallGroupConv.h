// NHWC convolution with few channels per group. With one GEMM per group, im2col would dominate the time. Here
// the row pointers of a micro-panel are computed once, and the micro-kernel repeats across the groups.
#pragma once

#include "src/cpu/operators/convolution/Im2col.h"
#include "src/cpu/operators/gemm/MatrixPackers.h"

namespace arm_compute::cpu
{
class SmallGroupConv
{
public:
    static bool is_suitable(const Im2colGeometry &im2col, const RhsMatrix &weights, Index filters);

    /// `pixels` is the maximum for run().
    void reshape(const Im2colGeometry &im2col, const RhsMatrix &weights, Index filters, Index pixels,
                 int thread_count);

    /// Takes the arguments of GemmDriver::run(), with `pixels` rows per group.
    void run(Index pixels, const LhsPacker &im2col, const RhsPacker &weights, const Epilogue &epilogue,
             const RunContext &context) const;

private:
    Index    _groups   = 0;
    Index    _channels = 0; // Per group.
    Index    _filters  = 0; // Per group.
    KBlock   _k_block{};
    Index    _group_stride = 0; // Of the packed weights, in elements.
    GemmType _type         = GemmType::F32;
    int      _worker_count = 1;
};
} // namespace arm_compute::cpu
