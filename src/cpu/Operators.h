// The CPU back end's factory functions, one for each schema.
#pragma once

#include "src/core/OpSchema.h"
#include "src/core/operators/OperatorList.h"
#include "src/runtime/Operator.h"

#include <memory>

namespace arm_compute::cpu
{
#define TIDEPOOL_CPU_FACTORY_None(Schema)
#define TIDEPOOL_CPU_FACTORY_Plain(Schema) std::unique_ptr<Operator> create(const ops::Schema &attributes);
#define TIDEPOOL_CPU_FACTORY_Fp16(Schema) \
    TIDEPOOL_CPU_FACTORY_Plain(Schema) std::unique_ptr<Operator> create_fp16(const ops::Schema &attributes);
#define TIDEPOOL_CPU_FACTORY(Schema, CpuKind, GpuKind) TIDEPOOL_CPU_FACTORY_##CpuKind(Schema)
TIDEPOOL_FOR_EACH_OPERATOR(TIDEPOOL_CPU_FACTORY)
TIDEPOOL_FOR_EACH_QUANTIZED_GEMM(TIDEPOOL_CPU_FACTORY)

/// Defines create() for a class whose constructor takes the attributes.
#define TIDEPOOL_REGISTER_CPU_OPERATOR(Schema, Class)               \
    std::unique_ptr<Operator> create(const ops::Schema &attributes) \
    {                                                               \
        return std::make_unique<Class>(attributes);                 \
    }                                                               \
    static_assert(true)

/// Whether the operator can be a stage of a depth-first group.
bool supports_row_tiles(const ops::Arithmetic &attributes);

/// One strided copy implements every ViewSchema.
std::unique_ptr<Operator> create_strided_copy(std::unique_ptr<const OpSchema> schema);

template <ViewSchema Attributes>
std::unique_ptr<Operator> create(const Attributes &attributes)
{
    return create_strided_copy(std::make_unique<OpSchemaOf<Attributes>>(attributes));
}
} // namespace arm_compute::cpu
