// The two passes of 8-bit pooling and resizing: vertical, then horizontal.
#pragma once

#include "src/core/TensorDesc.h"

namespace arm_compute::cpu
{
/// The vertical pass adds weight * (value - zero_point) to each accumulator, or keeps the maximum.
struct VerticalPassParams
{
    DataType     type;
    std::int32_t zero_point;
    bool         is_maximum;
};

void accumulate_int8_row(const VerticalPassParams &params, std::int32_t weight, const std::uint8_t *src,
                         std::int32_t *accumulators, Index count);

/// The taps of one output position along an axis.
struct WeightedTaps
{
    std::int32_t weight(Index tap) const { return tap == 0 ? first_weight : later_weight; }

    Index        first;
    Index        count;
    Index        stride;
    std::int32_t first_weight;
    std::int32_t later_weight;
    std::int32_t divisor;
};

/// For each output, the horizontal pass reduces the accumulators under its taps and writes float(result) *
/// multiplier / float(divisor * taps.divisor). The maximum of no taps is minus infinity.
struct HorizontalPassArgs
{
    std::span<const WeightedTaps> outputs;
    Index                         channels;
    bool                          is_maximum;
    float                         multiplier;
    std::int32_t                  divisor;
};

void reduce_windows(const HorizontalPassArgs &row, const std::int32_t *accumulators, float *dst);
} // namespace arm_compute::cpu
