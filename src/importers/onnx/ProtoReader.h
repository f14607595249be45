// Reads a protobuf message in place, field by field. protozero only asserts that a field has the expected
// wire type, so this checks it, and reports all corruption as std::runtime_error.
#pragma once

#include "src/core/ErrorFormat.h"

#include <protozero/pbf_reader.hpp>

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace arm_compute::graph::onnx
{
class ProtoReader
{
public:
    explicit ProtoReader(std::string_view bytes) : _reader(bytes.data(), bytes.size()) {}

    /// Moves to the next field, skipping the current one if it was not read. Returns false at the end.
    bool next();

    /// The current field's number.
    std::uint32_t field() const { return _field; }

    // The field's value, which may be read once.
    std::int64_t read_integer();
    float        read_float();
    /// A string, or a message.
    std::string_view read_bytes();

    // The values of a repeated field, packed or not.
    void append_to(std::vector<std::int64_t> &values);
    void append_to(std::vector<float> &values);
    void append_to(std::vector<double> &values);

private:
    template <typename Getter>
    auto read(protozero::pbf_wire_type encoding, Getter getter);

    template <typename T, typename Getter, typename PackedGetter>
    void append(std::vector<T> &values, protozero::pbf_wire_type encoding, Getter getter,
                PackedGetter packed_getter);

    protozero::pbf_reader _reader;
    std::uint32_t         _field     = 0;
    bool                  _is_unread = false;
};

/// The last value of a string or message field, if there is one.
std::optional<std::string_view> find_field(std::string_view message, std::uint32_t field);

/// The limit on a graph's nodes, constants, inputs and outputs, and on a node's inputs, outputs and
/// attributes. The largest published models have some tens of thousands of nodes.
constexpr std::size_t max_list_length = std::size_t{1} << 20;

/// Throws if `list` has reached the limit. `item_name` is a plural, for the message.
template <typename List>
void check_list_capacity(const List &list, const char *item_name)
{
    TIDEPOOL_THROW_IF(list.size() >= max_list_length, "there are more {} than the limit of {}", item_name,
                      max_list_length);
}
} // namespace arm_compute::graph::onnx
