// Serializes ONNX messages. A protobuf message is the concatenation of its fields, so these strings are
// joined with +. The field numbers are copied from onnx.proto, independently of the reader's list, so that an
// error there fails a test.
#pragma once

#include <protozero/pbf_writer.hpp>

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

namespace arm_compute::test::onnx
{
using Bytes     = std::string;
using Int64List = std::vector<std::int64_t>;

enum ElementType
{
    FLOAT    = 1,
    UINT8    = 2,
    INT8     = 3,
    INT32    = 6,
    INT64    = 7,
    STRING   = 8,
    BOOL     = 9,
    FLOAT16  = 10,
    DOUBLE   = 11,
    UINT64   = 13,
    FLOAT8E5 = 19,
    INT4     = 22
};

template <typename Writer>
Bytes serialize_fields(const Writer &write)
{
    Bytes                 bytes;
    protozero::pbf_writer writer(bytes);
    write(writer);
    return bytes;
}

/// A string or a message.
inline Bytes encode_field(std::uint32_t field_number, const Bytes &value)
{
    return serialize_fields([&](auto &writer) { writer.add_bytes(field_number, value); });
}

inline Bytes encode_int64(std::uint32_t field_number, std::int64_t value)
{
    return serialize_fields([&](auto &writer) { writer.add_int64(field_number, value); });
}

inline Bytes encode_float(std::uint32_t field_number, float value)
{
    return serialize_fields([&](auto &writer) { writer.add_float(field_number, value); });
}

inline Bytes encode_packed(std::uint32_t field_number, const Int64List &values)
{
    return serialize_fields([&](auto &writer)
                            { writer.add_packed_int64(field_number, values.begin(), values.end()); });
}

template <typename T>
Bytes encode_raw(const std::vector<T> &values)
{
    return {reinterpret_cast<const char *>(values.data()), values.size() * sizeof(T)};
}

inline Bytes encode_tensor(ElementType type, const Int64List &shape, const Bytes &data_fields)
{
    return encode_packed(1, shape) + encode_int64(2, type) + data_fields;
}

inline Bytes encode_attribute(const std::string &name, int type, const Bytes &value_fields)
{
    return encode_field(5, encode_field(1, name) + encode_int64(20, type) + value_fields);
}

using Dimensions = std::vector<std::variant<std::int64_t, std::string>>;

inline Bytes encode_tensor_type(ElementType type, const Dimensions &shape)
{
    Bytes dimensions;
    for (const auto &dimension : shape)
    {
        dimensions += encode_field(1, dimension.index() == 0 ? encode_int64(1, std::get<0>(dimension))
                                                             : encode_field(2, std::get<1>(dimension)));
    }
    return encode_field(1, encode_int64(1, type) + encode_field(2, dimensions));
}

// The fields of a graph.

inline Bytes node(const std::string &operation, const std::vector<std::string> &inputs,
                  const std::string &output, const Bytes &more_fields = {})
{
    Bytes fields = encode_field(4, operation) + encode_field(2, output) + more_fields;
    for (const std::string &name : inputs)
    {
        fields += encode_field(1, name);
    }
    return encode_field(1, fields);
}

inline Bytes encode_initializer(const std::string &name, const Bytes &tensor_fields)
{
    return encode_field(5, tensor_fields + encode_field(8, name));
}

inline Bytes input(const std::string &name, const Bytes &type)
{
    return encode_field(11, encode_field(1, name) + encode_field(2, type));
}

inline Bytes output(const std::string &name)
{
    return encode_field(12, encode_field(1, name));
}

inline Bytes opset(const std::string &domain, std::int64_t version)
{
    return encode_field(8, encode_field(1, domain) + encode_int64(2, version));
}

inline Bytes model(const Bytes &graph)
{
    return encode_field(7, graph) + opset("", 17);
}
} // namespace arm_compute::test::onnx
