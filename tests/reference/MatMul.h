// Convolutions and matrix multiplications. A bias may be empty.
#pragma once

#include "tests/reference/Array.h"
#include "tests/reference/NdArray.h"
#include "tests/reference/SlidingWindow.h"

namespace arm_compute::test::reference
{
/// `weights` is (kernel width, kernel height, input channels of one group, output channels).
Array convolve(const Array &input, const Array &weights, const Array &bias, const SlidingWindow &window);

/// `weights` is (kernel width, kernel height, output channels).
Array convolve_depthwise(const Array &input, const Array &weights, const Array &bias,
                         const SlidingWindow &window);

/// (K, M, batches...) times (N, K), or times (N, K, batches...), gives (N, M, batches...).
Array compute_gemm(const Array &lhs, const Array &rhs);

/// As NumPy's matmul.
NdArray matmul(const NdArray &lhs, const NdArray &rhs);
} // namespace arm_compute::test::reference
