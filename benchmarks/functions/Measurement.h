// Times one case. Both layouts, the baseline and the roofline alternate in rounds, so that their ratios hold
// on a noisy machine.
#pragma once

#include "benchmarks/functions/Registry.h"

#include <optional>

namespace benchmarks
{
/// The best runs in one layout, in seconds.
struct Timing
{
    double                tidepool;
    std::optional<double> baseline;
    /// The relative L2 distance between the two results.
    double difference = 0;

    bool agrees() const { return difference < 1e-4; }
};

struct CaseResult
{
    /// NHWC and then NCHW, or only one where there is no image.
    std::vector<Timing> layouts;
    /// The seconds that the multiply-adds take at the peak, and that copying as many bytes takes.
    double compute_seconds;
    double copy_seconds;
};

CaseResult measure_case(const Case &benchmark_case, arm_compute::DataType float_type, int round_count);
} // namespace benchmarks
