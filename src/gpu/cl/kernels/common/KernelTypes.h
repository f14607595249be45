// Argument types that many kernels use. The headers under kernels/ are both OpenCL C and C++, so each struct
// is written once. They hold only 32-bit members, which have the same layout in both.
#pragma once

#ifdef __cplusplus
#define TIDEPOOL_BEGIN_HOST_NAMESPACE \
    namespace arm_compute::gpu        \
    {
#define TIDEPOOL_END_HOST_NAMESPACE }
#else
#define TIDEPOOL_BEGIN_HOST_NAMESPACE
#define TIDEPOOL_END_HOST_NAMESPACE
#endif

TIDEPOOL_BEGIN_HOST_NAMESPACE
// NOLINTBEGIN(modernize-use-using)

enum
{
    max_axes = 8
};

/// A positive divisor and its magic multiplier. A GPU multiplies several times faster than it divides.
typedef struct
{
    int          value;
    unsigned int multiplier;
} FastDivisor;

/// Axes of a tensor that one linear index decomposes into, fastest first. Strides are in elements.
typedef struct
{
    int         rank;
    FastDivisor extents[max_axes - 1]; ///< The slowest axis needs none.
    int         strides[max_axes];
} StridedAxes;

/// The strides of a batch of matrices, in elements.
typedef struct
{
    StridedAxes batch_axes;
    int         row_stride;
    int         column_stride;
} MatrixStrides;

/// The types that kernels compute on.
enum
{
    type_f32,
    type_s32,
    type_s64,
    type_s8,
    type_u8,
    type_bool,
    type_f16,
    type_u16,
    type_s16,
    type_u32
};

/// In the order of ActivationFunction.
enum
{
    activation_logistic,
    activation_tanh,
    activation_relu,
    activation_bounded_relu,
    activation_clamp,
    activation_leaky_relu,
    activation_soft_relu,
    activation_elu,
    activation_abs,
    activation_square,
    activation_sqrt,
    activation_linear,
    activation_identity,
    activation_hard_swish,
    activation_swish,
    activation_gelu,
    activation_gelu_tanh,
    activation_hard_sigmoid
};

/// As ActivationLayerInfo, except that the identity and all ReLU variants are encoded as a clamp to [b, a].
typedef struct
{
    int   function;
    float a;
    float b;
} Activation;

// NOLINTEND(modernize-use-using)
TIDEPOOL_END_HOST_NAMESPACE
