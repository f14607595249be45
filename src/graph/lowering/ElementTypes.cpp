#include "src/graph/lowering/ElementTypes.h"

#include "src/core/ErrorFormat.h"

#include <array>
#include <utility>
#include <variant>

namespace arm_compute::graph::onnx
{
DataType element_type(std::int64_t code)
{
    using enum DataType;
    // In the order of TensorProto.DataType: our type, or ONNX's name for one that we lack.
    constexpr auto types = std::to_array<std::variant<DataType, const char *>>({"undefined",
                                                                                F32,
                                                                                U8,
                                                                                S8,
                                                                                U16,
                                                                                S16,
                                                                                S32,
                                                                                S64,
                                                                                "string",
                                                                                BOOL,
                                                                                F16,
                                                                                F64,
                                                                                U32,
                                                                                U64,
                                                                                "complex64",
                                                                                "complex128",
                                                                                BFLOAT16,
                                                                                "float8e4m3fn",
                                                                                "float8e4m3fnuz",
                                                                                "float8e5m2",
                                                                                "float8e5m2fnuz",
                                                                                "uint4",
                                                                                "int4",
                                                                                "float4e2m1",
                                                                                "float8e8m0",
                                                                                "uint2",
                                                                                "int2",
                                                                                "float6e2m3",
                                                                                "float6e3m2"});
    TIDEPOOL_THROW_IF(code < 0 || std::cmp_greater_equal(code, types.size()),
                      "the element type numbered {} is not supported", code);
    if (const auto *name = std::get_if<const char *>(&types[code]))
    {
        throw_error("the element type {} is not supported", *name);
    }
    return std::get<DataType>(types[code]);
}
} // namespace arm_compute::graph::onnx
