#pragma once

#include "src/gpu/cl/kernels/common/KernelTypes.h"

TIDEPOOL_BEGIN_HOST_NAMESPACE
// NOLINTBEGIN(modernize-use-using)

enum
{
    max_loop_operands = 6
};

/// Iterates over same-shaped operands in the memory order of operand 0. A work-item processes a run of
/// adjacent elements along axis 0, the fastest.
typedef struct
{
    int run_count;
    int run_length;
    int row_length;
    int rank;
    /// extents[0] is in runs.
    FastDivisor extents[max_axes];
    int         strides[max_axes][max_loop_operands];
} ElementwiseLoop;

/// The operations of Arithmetic, Comparison and Unary, each in its schema's order, then select and the
/// casts.
enum
{
    operation_add,
    operation_subtract,
    operation_multiply,
    operation_divide,
    operation_power,
    operation_minimum,
    operation_maximum,
    operation_modulo,
    operation_remainder,
    operation_prelu,
    operation_squared_difference,
    operation_and,
    operation_or,
    operation_bitwise_and,
    operation_bitwise_or,
    operation_bitwise_xor,

    operation_equal,
    operation_not_equal,
    operation_less,
    operation_less_or_equal,

    operation_negate,
    operation_absolute,
    operation_square_root,
    operation_reciprocal,
    operation_exponential,
    operation_logarithm,
    operation_sine,
    operation_cosine,
    operation_floor,
    operation_ceiling,
    operation_round,
    operation_erf,
    operation_reciprocal_root,
    operation_is_nan,
    operation_not,
    operation_bitwise_not,

    operation_select,
    operation_convert,
    /// As operation_convert, after clamping finite floats to the range of F16.
    operation_convert_finite
};

enum
{
    max_op_inputs = 3
};

/// The scaling of an integer multiplication, as in its schema. All zeros means no scaling.
typedef struct
{
    int is_by_255;
    int shift;
    int bias;
    int parity;
} Division;

/// output = activation(operation(inputs)). `scale` applies to multiplication only.
typedef struct
{
    int        operation;
    float      scale;
    Activation activation;
    int        input_types[max_op_inputs];
    int        output_type;
    /// If 0, integer results wrap.
    int      saturates;
    Division division;
} ElementwiseOp;

// NOLINTEND(modernize-use-using)
TIDEPOOL_END_HOST_NAMESPACE
