#pragma once

#include <chrono>

namespace benchmarks
{
template <typename Work>
double measure_milliseconds(const Work &work)
{
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}
} // namespace benchmarks
