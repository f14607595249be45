// Builds the composite for each function on quantized tensors, from the attributes of its float operator and
// its arguments. Each sets the type and quantization of an output that needs them.
#pragma once

#include "arm_compute/function_info/GEMMInfo.h"
#include "src/executor/CompositeOperator.h"
#include "src/functions/composite/CompositeBuilder.h"

namespace arm_compute::functions
{
// Layers.cpp
Result<CompositeOp> build_quantized(const ops::Activation &float_op, ArgumentInfos arguments);
Result<CompositeOp> build_quantized(const ops::Arithmetic &float_op, ArgumentInfos arguments);
Result<CompositeOp> build_quantized(const ops::Concatenate &float_op, ArgumentInfos arguments);
Result<CompositeOp> build_quantized(const ops::Pooling &float_op, ArgumentInfos arguments);
Result<CompositeOp> build_quantized(const ops::Resize &float_op, ArgumentInfos arguments);
Result<CompositeOp> build_quantized(const ops::Softmax &float_op, ArgumentInfos arguments);

/// Adds a lookup table on the quantized result, unless `activation` only clamps.
void append_activation(CompositeBuilder &builder, const ActivationLayerInfo &activation,
                       const ops::QuantParams &output);

// Gemms.cpp
template <typename T>
concept HasQuantizedGemm = std::same_as<T, ops::Convolution> || std::same_as<T, ops::Deconvolution> ||
                           std::same_as<T, ops::DepthwiseConvolution> ||
                           std::same_as<T, ops::FullyConnected> || std::same_as<T, ops::MatMul>;
template <HasQuantizedGemm FloatOp>
Result<CompositeOp> build_quantized(const FloatOp &float_op, ArgumentInfos arguments);

/// GEMMLowpMatrixMultiplyCore, which adds the offsets.
Result<CompositeOp> build_gemmlowp(const ops::Gemm &float_op, const GEMMLowpOutputStageInfo &stage,
                                   ArgumentInfos arguments);

// Conversions.cpp
/// Requantizes the S32 `accumulators`. `bias` may be no_value.
Status append_output_stage(CompositeBuilder &builder, ValueId accumulators, ValueId bias,
                           const GEMMLowpOutputStageInfo &stage, const ArgumentInfo &output);
} // namespace arm_compute::functions
