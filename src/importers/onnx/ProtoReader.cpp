#include "src/importers/onnx/ProtoReader.h"

#include <functional>

namespace arm_compute::graph::onnx
{
namespace
{
using protozero::pbf_reader;
using Encoding = protozero::pbf_wire_type;

/// Calls `function`, and converts protozero's exceptions to std::runtime_error.
template <typename Function>
auto decode(const Function &function)
{
    try
    {
        return function();
    }
    catch (const protozero::end_of_buffer_exception &)
    {
        throw_error("the data is truncated or is not ONNX: a field runs past the end");
    }
    catch (const protozero::exception &error)
    {
        throw_error("the data is damaged or is not ONNX (protobuf: {})", error.what());
    }
}
} // namespace

bool ProtoReader::next()
{
    return decode(
        [&]
        {
            if (_is_unread)
            {
                _reader.skip();
            }
            _is_unread = _reader.next();
            _field     = _reader.tag();
            return _is_unread;
        });
}

template <typename Getter>
auto ProtoReader::read(Encoding encoding, Getter getter)
{
    TIDEPOOL_THROW_IF(!_reader.has_wire_type(encoding),
                      "the data is damaged or is not ONNX: field {} has the wire type {} but must have {}",
                      _field, static_cast<int>(_reader.wire_type()), static_cast<int>(encoding));
    _is_unread = false;
    return decode([&] { return std::invoke(getter, _reader); });
}

std::int64_t ProtoReader::read_integer()
{
    return read(Encoding::varint, &pbf_reader::get_int64);
}

float ProtoReader::read_float()
{
    return read(Encoding::fixed32, &pbf_reader::get_float);
}

std::string_view ProtoReader::read_bytes()
{
    const protozero::data_view view = read(Encoding::length_delimited, &pbf_reader::get_view);
    return {view.data(), view.size()};
}

template <typename T, typename Getter, typename PackedGetter>
void ProtoReader::append(std::vector<T> &values, Encoding encoding, Getter getter, PackedGetter packed_getter)
{
    if (!_reader.has_wire_type(Encoding::length_delimited))
    {
        values.push_back(read(encoding, getter));
        return;
    }
    const auto packed = read(Encoding::length_delimited, packed_getter);
    decode([&] { std::copy(packed.begin(), packed.end(), std::back_inserter(values)); });
}

void ProtoReader::append_to(std::vector<std::int64_t> &values)
{
    append(values, Encoding::varint, &pbf_reader::get_int64, &pbf_reader::get_packed_int64);
}

void ProtoReader::append_to(std::vector<float> &values)
{
    append(values, Encoding::fixed32, &pbf_reader::get_float, &pbf_reader::get_packed_float);
}

void ProtoReader::append_to(std::vector<double> &values)
{
    append(values, Encoding::fixed64, &pbf_reader::get_double, &pbf_reader::get_packed_double);
}

std::optional<std::string_view> find_field(std::string_view message, std::uint32_t field)
{
    std::optional<std::string_view> found;
    for (ProtoReader fields(message); fields.next();)
    {
        if (fields.field() == field)
        {
            found = fields.read_bytes();
        }
    }
    return found;
}
} // namespace arm_compute::graph::onnx
