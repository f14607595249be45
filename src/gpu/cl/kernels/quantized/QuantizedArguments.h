// The arguments of the quantized kernels, which implement the formulas of the quantized schemas in src/core.
#pragma once

#include "src/gpu/cl/kernels/common/KernelTypes.h"

TIDEPOOL_BEGIN_HOST_NAMESPACE
// NOLINTBEGIN(modernize-use-using)

/// The zero point that is added to a rounded float, and the clamp range of the result. A store also
/// saturates to the output type.
typedef struct
{
    int zero_point;
    int min_value;
    int max_value;
} Rounding;

/// The schema's requantization parameters, with the input and output types.
typedef struct
{
    int      input_type;
    int      input_zero_point;
    float    multiplier;
    int      output_type;
    Rounding rounding;
} RequantParams;

/// A per-channel tensor, or a per-tensor scalar if `stride` is 0.
typedef struct
{
    int type;
    int stride;
} ChannelValues;

/// The types and quantization tensors of a quantized GEMM or convolution, and its clamp range.
typedef struct
{
    int           input_type;
    int           weight_type;
    int           output_type;
    ChannelValues biases;
    ChannelValues input_zero_point;
    ChannelValues weight_zero_points;
    ChannelValues multipliers;
    ChannelValues output_zero_point;
    int           min_value;
    int           max_value;
} QuantizedGemmArguments;

enum
{
    max_quantized_operands = 5
};

/// The data types of an elementwise kernel's operands, by operand index in its ElementwiseLoop.
typedef struct
{
    int types[max_quantized_operands];
} OperandTypes;

/// In the order of ops::QuantizedBinary::Formula.
enum
{
    formula_sum,
    formula_squared_sum,
    formula_minimum,
    formula_maximum,
    formula_product,
    formula_rectified
};

/// As ops::QuantizedBinary.
typedef struct
{
    int      formula;
    int      zero_points[2];
    float    multipliers[2];
    Rounding rounding;
} ArithmeticArguments;

/// In the order of ops::OutputStage::Method.
enum
{
    stage_integer,
    stage_fixed_point,
    stage_float
};

/// As ops::OutputStage, whose offset is `rounding.zero_point`.
typedef struct
{
    int      method;
    float    float_multiplier;
    Rounding rounding;
} OutputStageArguments;

/// As ops::QuantizedSoftmax, without its table of exponentials.
typedef struct
{
    /// XOR with this mask maps an 8-bit input to its rank. The highest rank has the largest exponential.
    int      rank_mask;
    float    multiplier;
    int      output_type;
    Rounding rounding;
} SoftmaxArguments;

// NOLINTEND(modernize-use-using)
TIDEPOOL_END_HOST_NAMESPACE
