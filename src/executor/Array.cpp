#include "arm_compute/graph/Array.h"

#include "arm_compute/core/utils/DataTypeUtils.h"
#include "src/core/ErrorFormat.h"
#include "src/executor/TensorLimits.h"

namespace arm_compute::graph
{
std::string type_name(DataType type)
{
    using enum DataType;
    constexpr auto names = std::to_array<std::pair<DataType, const char *>>({{UNKNOWN, "unknown"},
                                                                             {BOOL, "bool"},
                                                                             {U8, "uint8"},
                                                                             {S8, "int8"},
                                                                             {U16, "uint16"},
                                                                             {S16, "int16"},
                                                                             {U32, "uint32"},
                                                                             {S32, "int32"},
                                                                             {U64, "uint64"},
                                                                             {S64, "int64"},
                                                                             {BFLOAT16, "bfloat16"},
                                                                             {F16, "float16"},
                                                                             {F32, "float32"},
                                                                             {F64, "float64"}});
    const auto    *found = std::ranges::find(names, type, &std::pair<DataType, const char *>::first);
    return found != names.end() ? found->second : string_from_data_type(type);
}

std::string to_string(const Shape &shape)
{
    return format_shape(shape);
}

Array Array::borrow(DataType type, Shape shape, const void *data, std::shared_ptr<const void> owner)
{
    TIDEPOOL_THROW_IF(type == DataType::UNKNOWN, "an array needs a type");
    add_error_context("an array", check_size(type, shape)).throw_if_error();
    Array array;
    array._type  = type;
    array._shape = std::move(shape);
    array._data  = std::shared_ptr<const void>(std::move(owner), data);
    return array;
}

std::size_t Array::size() const
{
    return _type == DataType::UNKNOWN
               ? 0
               : std::accumulate(_shape.begin(), _shape.end(), Index{1}, std::multiplies());
}

std::size_t Array::bytes() const
{
    return size() * data_size_from_type(_type);
}

void Array::require_size(std::size_t count) const
{
    TIDEPOOL_THROW_IF(count != size(), "an array of the shape {} needs {} values but was given {}",
                      to_string(_shape), size(), count);
}

void Array::require_type(DataType type) const
{
    TIDEPOOL_THROW_IF(type != _type, "the array holds {}, not {}", type_name(_type), type_name(type));
}
} // namespace arm_compute::graph
