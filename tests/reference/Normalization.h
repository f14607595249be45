#pragma once

#include "arm_compute/core/Types.h"
#include "tests/reference/Array.h"

namespace arm_compute::test::reference
{
Array softmax(const Array &input, double beta, int axis);

struct LrnParams
{
    NormType type      = NormType::CROSS_MAP;
    int      size      = 3;
    float    alpha     = 0.8F;
    float    beta      = 0.75F;
    float    kappa     = 1.5F;
    bool     is_scaled = true;
};

Array compute_lrn(const Array &input, const LrnParams &lrn_params);

/// Per-channel vectors. An empty one is skipped.
struct BatchStatistics
{
    Array  mean;
    Array  variance;
    Array  beta;
    Array  gamma;
    double epsilon;
};

/// gamma * (x - mean) / sqrt(variance + epsilon) + beta, with the channels along `axis`.
Array normalize_batch(const Array &input, const BatchStatistics &statistics, int axis);
} // namespace arm_compute::test::reference
