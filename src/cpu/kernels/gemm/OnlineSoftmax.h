// Online softmax for attention, which processes the keys one block at a time.
#pragma once

#include "src/cpu/kernels/gemm/GemmKernel.h"

namespace arm_compute::cpu
{
/// The state of one query over the keys processed.
struct OnlineSoftmaxState
{
    float max_score = -std::numeric_limits<float>::infinity();
    /// The sum of exp(score - max_score).
    float sum = 0;
};

/// The scores of at most MR queries for one block of keys.
struct OnlineSoftmaxArgs
{
    Index rows = 0;
    Index keys;
    /// The output's column count.
    Index width;
    /// Whether this is the first or the last block of keys.
    bool is_first;
    bool is_last;
    bool zeroes_undefined_rows;

    OnlineSoftmaxState *softmaxes = nullptr;
    PerRow<float *>     scores{};
    /// Added to the scores, unless null.
    PerRow<const float *> masks{};
    /// The weighted values of the earlier blocks.
    PerRow<float *> output{};
};

/// Converts the scores to weights and rescales the output, so that the caller can add this block's weighted
/// values to it. After the last block, that is the result.
void update_online_softmax(const OnlineSoftmaxArgs &args);
} // namespace arm_compute::cpu
