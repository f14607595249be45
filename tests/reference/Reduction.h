// The graph's operators that work along some axes. Every axis here counts from the start.
#pragma once

#include "src/core/operators/Reduction.h"
#include "tests/reference/NdArray.h"

namespace arm_compute::test::reference
{
/// The axes from `first` to the last of `array`.
NdShape get_trailing_axes(int first, const NdArray &array);

/// The axes stay, with an extent of 1.
NdArray reduce(ops::Reduce::Operation operation, const NdArray &input, const NdShape &axes);

NdArray squeeze_axes(NdArray reduced, const NdShape &axes);

/// The first `k` elements of each sorted row, and their indices.
std::vector<NdArray> top_k(const NdArray &input, int axis, std::int64_t k, bool is_largest,
                           bool prefers_last = false);

/// ArgMax or ArgMin, with the axis kept. Both select a NaN before any number.
NdArray find_extreme_indices(const NdArray &input, int axis, bool is_largest, bool prefers_last);

NdArray compute_cumsum(const NdArray &input, int axis, bool is_exclusive, bool is_reversed);
NdArray softmax(const NdArray &input, const NdShape &axes, bool is_logarithm);

/// The output, the mean and the reciprocal of the deviation. The scale and the bias broadcast, or are left
/// out.
std::vector<NdArray> normalize_layers(const NdArray &input, int axis, double epsilon, const NdArray &scale,
                                      const NdArray &bias);

/// The scale and the bias have a value for each channel, or for each group.
NdArray normalize_groups(const NdArray &input, std::int64_t groups, double epsilon, const NdArray &scale,
                         const NdArray &bias);
} // namespace arm_compute::test::reference
