// The baseline on OpenCL, which has only GEMM.
#include "arm_compute/runtime/CL/CLScheduler.h"
#include "benchmarks/functions/Baseline.h"

#include <clblast.h>

namespace benchmarks::baseline
{
std::string start()
{
    return "beside CLBlast";
}

std::vector<std::function<void()>> make_implementations(const Operator &operation, Operands &operands)
{
    if (!std::holds_alternative<MatMul>(operation))
    {
        return {};
    }
    const auto multiply = [&operands]
    {
        using namespace clblast;
        const std::size_t rows    = operands.get_input_dims()[0][0];
        const std::size_t depth   = operands.get_input_dims()[1][0];
        const std::size_t columns = operands.get_input_dims()[1][1];
        if (Gemm(Layout::kRowMajor, Transpose::kNo, Transpose::kNo, rows, columns, depth, 1.0f,
                 operands[0]->cl_buffer()(), 0, depth, operands[1]->cl_buffer()(), 0, columns, 0.0f,
                 operands.result().cl_buffer()(), 0, columns,
                 &arm_compute::CLScheduler::get().queue()()) != StatusCode::kSuccess)
        {
            throw std::runtime_error("CLBlast has failed");
        }
    };
    return {multiply};
}
} // namespace benchmarks::baseline
