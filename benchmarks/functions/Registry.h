// The registry of benchmark cases: every per-layer function, at a few shapes.
#pragma once

#include "arm_compute/runtime/IFunction.h"
#include "benchmarks/functions/Baseline.h"

#include <memory>

namespace benchmarks
{
struct Case
{
    std::string name;
    /// If the first is an image, the case runs in both layouts.
    std::vector<Dims>                                                  inputs;
    std::function<std::unique_ptr<arm_compute::IFunction>(Operands &)> configure;
    baseline::Operator                                                 baseline;
    /// For each element of the output. With none, the roofline is that of memory alone.
    std::int64_t multiply_adds = 0;
};

std::vector<Case> list_cases();
} // namespace benchmarks
