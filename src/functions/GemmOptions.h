// Converts and checks the options in GEMMInfo and WeightsInfo.
#pragma once

#include "arm_compute/function_info/ConvolutionInfo.h"
#include "arm_compute/function_info/GEMMInfo.h"
#include "src/core/ErrorFormat.h"
#include "src/core/operators/MatMul.h"

namespace arm_compute::functions
{
inline Status check_gemm_info(const GEMMInfo &info)
{
    TIDEPOOL_RETURN_ERROR_IF(info.is_a_reshaped() || info.is_b_reshaped() || info.fixed_format(),
                             "a and b must be plain matrices, not reshaped or fixed-format ones");
    TIDEPOOL_RETURN_ERROR_IF(info.pretranspose_A() && info.reinterpret_input_as_3d(),
                             "a cannot be both transposed and three-dimensional");
    return {};
}

inline ops::Gemm make_gemm_op(const GEMMInfo &info, float alpha = 1, float beta = 1)
{
    return {alpha,
            beta,
            info.activation_info(),
            info.accumulate(),
            info.reinterpret_input_as_3d() ? 2 : 1,
            info.depth_output_gemm3d(),
            info.fast_math()};
}

inline Status check_weights_info(const WeightsInfo &info)
{
    return info.are_reshaped() ? make_error("weights must be given in their plain layout, not reshaped")
                               : Status();
}

inline Constness get_constness(const WeightsInfo &info)
{
    return info.retain_internal_weights() ? Constness::Constant : Constness::Unstated;
}
} // namespace arm_compute::functions
