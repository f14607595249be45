#include "benchmarks/functions/Baseline.h"

namespace benchmarks::baseline
{
std::string start()
{
    return "built without a baseline";
}

std::vector<std::function<void()>> make_implementations(const Operator &, Operands &)
{
    return {};
}
} // namespace benchmarks::baseline
