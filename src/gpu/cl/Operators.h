// The OpenCL back end's factory functions, one for each schema. Shapes are computed on the host. An operator
// that computes on floats is created for either F32 or F16, and computes in F32.
#pragma once

#include "src/core/OpSchema.h"
#include "src/core/operators/OperatorList.h"
#include "src/runtime/Operator.h"

#include <memory>

namespace arm_compute
{
class Backend;
}

namespace arm_compute::gpu
{
class Context;
class Epilogue;

// Context derives from Backend, but only files that include OpenCL's headers see its definition.
const Context &as_cl_context(const Backend &backend);
const Backend &as_backend(const Context &context);

#define TIDEPOOL_GPU_FACTORY_None(Schema)
#define TIDEPOOL_GPU_FACTORY_Plain(Schema, ...)                             \
    std::unique_ptr<Operator> create(const Context                &context, \
                                     const ops::Schema &attributes __VA_OPT__(, ) __VA_ARGS__);
#define TIDEPOOL_GPU_FACTORY_Typed(Schema) TIDEPOOL_GPU_FACTORY_Plain(Schema, DataType float_type)
#define TIDEPOOL_GPU_FACTORY_Fusable(Schema) \
    TIDEPOOL_GPU_FACTORY_Plain(Schema, DataType float_type, Epilogue *epilogue = nullptr)
#define TIDEPOOL_GPU_FACTORY(Schema, CpuKind, GpuKind) TIDEPOOL_GPU_FACTORY_##GpuKind(Schema)
TIDEPOOL_FOR_EACH_OPERATOR(TIDEPOOL_GPU_FACTORY)
TIDEPOOL_FOR_EACH_QUANTIZED_GEMM(TIDEPOOL_GPU_FACTORY)

// These define create() for a class whose constructor has the same parameters. Any further arguments of the
// macro follow the attributes.
#define TIDEPOOL_REGISTER_GPU_OPERATOR(Schema, Class, ...)                                  \
    std::unique_ptr<Operator> create(const Context &context, const ops::Schema &attributes) \
    {                                                                                       \
        return std::make_unique<Class>(context, attributes __VA_OPT__(, ) __VA_ARGS__);     \
    }                                                                                       \
    static_assert(true)
#define TIDEPOOL_REGISTER_TYPED_GPU_OPERATOR(Schema, Class, ...)                                    \
    std::unique_ptr<Operator> create(const Context &context, const ops::Schema &attributes,         \
                                     DataType float_type)                                           \
    {                                                                                               \
        return std::make_unique<Class>(context, attributes __VA_OPT__(, ) __VA_ARGS__, float_type); \
    }                                                                                               \
    static_assert(true)
#define TIDEPOOL_REGISTER_FUSABLE_GPU_OPERATOR(Schema, Class)                               \
    std::unique_ptr<Operator> create(const Context &context, const ops::Schema &attributes, \
                                     DataType float_type, Epilogue *epilogue)               \
    {                                                                                       \
        return std::make_unique<Class>(context, attributes, float_type, epilogue);          \
    }                                                                                       \
    static_assert(true)
/// For an ops::QuantizedGemm, whose class takes the float operator's attributes and an AccumulatorConfig.
#define TIDEPOOL_REGISTER_QUANTIZED_GPU_GEMM(FloatOp, Class)                                                \
    std::unique_ptr<Operator> create(const Context                          &context,                       \
                                     const ops::QuantizedGemm<ops::FloatOp> &attributes)                    \
    {                                                                                                       \
        return std::make_unique<Class>(context, attributes.float_op, AccumulatorConfig(attributes.bounds)); \
    }                                                                                                       \
    static_assert(true)

/// The number of extra inputs and outputs of a FusedGroup that fit the device's limit on kernel arguments.
std::size_t get_max_fused_tensors(const Context &context, bool has_root);

/// Whether the device has the local memory and the work-group size for the fused attention kernel.
bool supports_attention(const Context &context, DataType float_type);

/// Whether the device's work-groups are large enough for FusedConvDepthwise.
bool supports_conv_depthwise(const Context &context, DataType float_type);

/// One strided copy implements every ViewSchema.
std::unique_ptr<Operator> create_strided_copy(const Context &context, std::unique_ptr<const OpSchema> schema);

template <ViewSchema Attributes>
std::unique_ptr<Operator> create(const Context &context, const Attributes &attributes)
{
    return create_strided_copy(context, std::make_unique<OpSchemaOf<Attributes>>(attributes));
}
} // namespace arm_compute::gpu
