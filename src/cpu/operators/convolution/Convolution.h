// Convolution as a GEMM whose N axis is the output's contiguous axis. These declarations serve both layouts.
#pragma once

#include "src/core/operators/Convolution.h"
#include "src/cpu/CpuOperator.h"
#include "src/cpu/operators/gemm/GemmDriver.h"

namespace arm_compute::cpu
{
/// The layouts of a convolution's output and addends as GEMM matrices.
struct ConvolutionLayouts
{
    Epilogue make_epilogue(float *results, const float *bias_values, const float *residual_values,
                           const FusedActivation &activation) const
    {
        return {results, &output, 1, {{{bias_values, &biases}, {residual_values, &residual}}}, activation};
    }

    OutputLayout output;
    OutputLayout biases;
    OutputLayout residual;
};

/// These ignore `attributes.layout`.
std::unique_ptr<RowTiledOperator> create_nhwc_convolution(const ops::Convolution &attributes);
std::unique_ptr<Operator>         create_nchw_convolution(const ops::Convolution &attributes);
} // namespace arm_compute::cpu
