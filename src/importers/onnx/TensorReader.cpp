#include "src/importers/onnx/TensorReader.h"

#include "src/graph/lowering/ElementTypes.h"
#include "src/importers/onnx/FieldNumbers.h"
#include "src/importers/onnx/ProtoReader.h"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

namespace arm_compute::graph::onnx
{
namespace
{
static_assert(std::endian::native == std::endian::little, "raw data is little-endian, and is used in place");

struct Fields
{
    explicit Fields(std::string_view message);

    Shape            shape;
    std::int64_t     type = 0;
    std::string_view raw;
    bool             is_external = false;
    ExternalLocation external_location;
    // Values that are listed one by one.
    std::vector<float>        floats;
    std::vector<double>       doubles;
    std::vector<std::int64_t> integers;
};

Fields::Fields(std::string_view message)
{
    for (ProtoReader fields(message); fields.next();)
    {
        switch (fields.field())
        {
            case tensor_proto::dims:
                fields.append_to(shape);
                break;
            case tensor_proto::data_type:
                type = fields.read_integer();
                break;
            case tensor_proto::segment:
                throw_error("a tensor in segments is not supported");
            case tensor_proto::float_data:
                fields.append_to(floats);
                break;
            case tensor_proto::double_data:
                fields.append_to(doubles);
                break;
            case tensor_proto::int32_data:
            case tensor_proto::int64_data:
            case tensor_proto::uint64_data:
                fields.append_to(integers);
                break;
            case tensor_proto::raw_data:
                raw = fields.read_bytes();
                break;
            case tensor_proto::external_data:
                external_location.read_entry(fields.read_bytes());
                break;
            case tensor_proto::data_location:
                is_external = fields.read_integer() == tensor_proto::EXTERNAL;
                break;
        }
    }
}

template <typename T>
SharedBytes make_shared_bytes(std::vector<T> values)
{
    const auto owner = std::make_shared<const std::vector<T>>(std::move(values));
    return {{reinterpret_cast<const char *>(owner->data()), owner->size() * sizeof(T)}, owner};
}

template <typename T>
SharedBytes downcast_values(const std::vector<std::int64_t> &values, DataType type)
{
    const auto out_of_range =
        std::ranges::find_if_not(values, [](auto value) { return std::in_range<T>(value); });
    TIDEPOOL_THROW_IF(out_of_range != values.end(), "the value {} does not fit in {}", *out_of_range,
                      type_name(type));
    return make_shared_bytes(std::vector<T>(values.begin(), values.end()));
}

/// The elements from the list that is meant for their type. Floats of 16 bits are listed as their bits.
SharedBytes get_typed_field_data(Fields &tensor, DataType type)
{
    switch (type)
    {
        case DataType::F32:
            return make_shared_bytes(std::move(tensor.floats));
        case DataType::F64:
            return make_shared_bytes(std::move(tensor.doubles));
        case DataType::S8:
            return downcast_values<std::int8_t>(tensor.integers, type);
        case DataType::U8:
        case DataType::BOOL:
            return downcast_values<std::uint8_t>(tensor.integers, type);
        case DataType::S16:
            return downcast_values<std::int16_t>(tensor.integers, type);
        case DataType::U16:
        case DataType::F16:
        case DataType::BFLOAT16:
            return downcast_values<std::uint16_t>(tensor.integers, type);
        case DataType::S32:
            return downcast_values<std::int32_t>(tensor.integers, type);
        case DataType::U32:
            return downcast_values<std::uint32_t>(tensor.integers, type);
        default:
            return make_shared_bytes(std::move(tensor.integers));
    }
}
} // namespace

Array TensorReader::read(std::string_view message)
{
    Fields         tensor(message);
    const DataType type = element_type(tensor.type);
    const auto     size = Array::describe(type, tensor.shape).bytes();

    const std::array<bool, 5> sources{tensor.is_external, !tensor.raw.empty(), !tensor.floats.empty(),
                                      !tensor.doubles.empty(), !tensor.integers.empty()};
    TIDEPOOL_THROW_IF(std::ranges::count(sources, true) > 1, "the data is given in more than one form");
    const SharedBytes data = tensor.is_external   ? _external.read(tensor.external_location, size)
                             : tensor.raw.empty() ? get_typed_field_data(tensor, type)
                                                  : SharedBytes{tensor.raw, _owner};
    TIDEPOOL_THROW_IF(data.bytes.size() != size, "there are {} bytes of {} data but the shape {} needs {}",
                      data.bytes.size(), type_name(type), to_string(tensor.shape), size);
    // Even an empty array gets an address, as one without is only a description.
    return Array::borrow(type, std::move(tensor.shape), size > 0 ? data.bytes.data() : "", data.owner);
}
} // namespace arm_compute::graph::onnx
