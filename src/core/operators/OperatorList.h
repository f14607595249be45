// The one list that registers operators. The schemas' forward declarations and each back end's create()
// declarations are generated from it. A view needs no entry, because one strided copy implements all views.
#pragma once

/// Expands X(schema, CPU factory, OpenCL factory) for each operator. The kinds of factory are:
///
///   None     The back end rejects the operator.
///   Plain    create() takes only the attributes.
///   Fp16     CPU: there is also a create_fp16(), for functions on F16 tensors.
///   Typed    OpenCL: create() also takes the float type, F32 or F16.
///   Fusable  OpenCL: create() also takes that type and an epilogue, to be the root of a FusedGroup.
#define TIDEPOOL_FOR_EACH_OPERATOR(X)          \
    X(Activation, Fp16, Typed)                 \
    X(Arange, Plain, Plain)                    \
    X(ArgMinMax, Plain, Plain)                 \
    X(Arithmetic, Fp16, Typed)                 \
    X(Attention, Plain, Typed)                 \
    X(BatchNormalization, Fp16, Typed)         \
    X(Cast, Plain, Plain)                      \
    X(Comparison, Plain, Plain)                \
    X(Concatenate, Plain, Plain)               \
    X(Convolution, Fp16, Fusable)              \
    X(CumSum, Plain, Plain)                    \
    X(Deconvolution, Fp16, Fusable)            \
    X(DepthFirstGroup, Plain, None)            \
    X(DepthwiseConvolution, Fp16, Fusable)     \
    X(Dequantize, Plain, Plain)                \
    X(DynamicQuantize, Plain, Plain)           \
    X(FullyConnected, Fp16, Typed)             \
    X(FuseBatchNormalization, Fp16, Typed)     \
    X(FusedConvDepthwise, None, Typed)         \
    X(FusedGroup, None, Plain)                 \
    X(Gather, Plain, Plain)                    \
    X(GatherElements, Plain, Plain)            \
    X(GatherND, Plain, Plain)                  \
    X(Gemm, Fp16, Typed)                       \
    X(GroupNormalization, Plain, Typed)        \
    X(IntegerBinary, Plain, Plain)             \
    X(Interpolate, Plain, Fusable)             \
    X(LayerNormalization, Plain, Typed)        \
    X(LocalResponseNormalization, Fp16, Typed) \
    X(LookupTable, Plain, Plain)               \
    X(MatMul, Fp16, Fusable)                   \
    X(OutputStage, Plain, Plain)               \
    X(Pad, Plain, Plain)                       \
    X(Pooling, Fp16, Fusable)                  \
    X(Quantize, Plain, Plain)                  \
    X(QuantizedBinary, Plain, Plain)           \
    X(QuantizedPooling, Plain, Plain)          \
    X(QuantizedResize, Plain, Plain)           \
    X(QuantizedSoftmax, Plain, Plain)          \
    X(Reduce, Plain, Typed)                    \
    X(Resize, Fp16, Fusable)                   \
    X(ScatterND, Plain, Plain)                 \
    X(Select, Plain, Plain)                    \
    X(ShapeList, Plain, None)                  \
    X(ShapeOf, Plain, None)                    \
    X(Softmax, Fp16, Typed)                    \
    X(TopK, Plain, Plain)                      \
    X(Trilu, Plain, Plain)                     \
    X(Unary, Fp16, Typed)

/// Likewise for the instantiations of QuantizedGemm.
#define TIDEPOOL_FOR_EACH_QUANTIZED_GEMM(X)                   \
    X(QuantizedGemm<ops::Convolution>, Plain, Plain)          \
    X(QuantizedGemm<ops::Deconvolution>, Plain, Plain)        \
    X(QuantizedGemm<ops::DepthwiseConvolution>, Plain, Plain) \
    X(QuantizedGemm<ops::FullyConnected>, Plain, Plain)       \
    X(QuantizedGemm<ops::Gemm>, Plain, Plain)                 \
    X(QuantizedGemm<ops::MatMul>, Plain, Plain)

namespace arm_compute::ops
{
#define TIDEPOOL_DECLARE_SCHEMA(Schema, ...) struct Schema;
TIDEPOOL_FOR_EACH_OPERATOR(TIDEPOOL_DECLARE_SCHEMA)

template <typename FloatOp>
struct QuantizedGemm;

using QuantizedConvolution = QuantizedGemm<Convolution>;
using QuantizedDepthwise   = QuantizedGemm<DepthwiseConvolution>;
using QuantizedMatMul      = QuantizedGemm<MatMul>;
} // namespace arm_compute::ops
