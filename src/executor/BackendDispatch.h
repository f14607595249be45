// Creates an operator on either back end. No other file includes both.
#pragma once

#include "src/cpu/Operators.h"
#include "src/gpu/cl/Operators.h"
#include "src/runtime/Backend.h"

namespace arm_compute
{
/// `float_type` is the type of its float operands, F32 or F16. An operator that only moves or converts
/// elements ignores it.
template <typename Attributes>
std::unique_ptr<Operator> create_operator(const Backend &backend, const Attributes &attributes,
                                          [[maybe_unused]] DataType float_type = DataType::F32)
{
    if (backend.is_host())
    {
        if constexpr (requires { cpu::create_fp16(attributes); })
        {
            return float_type == DataType::F16 ? cpu::create_fp16(attributes) : cpu::create(attributes);
        }
        else if constexpr (requires { cpu::create(attributes); })
        {
            return cpu::create(attributes);
        }
        throw_error("the operator runs only on OpenCL");
    }
#ifdef TIDEPOOL_OPENCL
    if constexpr (requires { gpu::create(gpu::as_cl_context(backend), attributes, float_type); })
    {
        return gpu::create(gpu::as_cl_context(backend), attributes, float_type);
    }
    else if constexpr (requires { gpu::create(gpu::as_cl_context(backend), attributes); })
    {
        return gpu::create(gpu::as_cl_context(backend), attributes);
    }
#endif
    throw_error("the operator runs only on the CPU");
}
} // namespace arm_compute
