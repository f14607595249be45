#include "examples/common/Safetensors.h"

#include "arm_compute/runtime/NEON/functions/NEPermute.h"
#include "examples/common/Formats.h"

#include <nlohmann/json.hpp>

#include <bit>
#include <stdexcept>

namespace examples
{
using namespace arm_compute;

namespace
{
static_assert(std::endian::native == std::endian::little, "safetensors files are little-endian");

/// The shape, fastest dimension first, of float32 values that must fill exactly `bytes`.
TensorShape make_checked_shape(const std::vector<size_t> &extents, uint64_t bytes)
{
    if (extents.size() > TensorShape::num_max_dimensions)
    {
        throw std::runtime_error("a tensor has too many dimensions");
    }
    TensorShape shape(1);
    // Counted in floating point, which cannot wrap around.
    double shape_bytes = sizeof(float);
    for (size_t axis = 0; axis < extents.size(); ++axis)
    {
        shape.set(extents.size() - 1 - axis, extents[axis]);
        shape_bytes *= extents[axis];
    }
    if (shape_bytes != static_cast<double>(bytes))
    {
        throw std::runtime_error("a tensor's shape does not match its size");
    }
    return shape;
}

Tensor to_nhwc(const Tensor &filters, const PermutationVector &order)
{
    Tensor    permuted;
    NEPermute permute;
    permute.configure(&filters, &permuted, order);
    permuted.allocator()->allocate();
    permute.run();
    permuted.info()->set_data_layout(DataLayout::NHWC);
    return permuted;
}
} // namespace

SafetensorsFile::SafetensorsFile(std::filesystem::path path)
    : _path(std::move(path)), _stream(open_file(_path))
{
    try
    {
        read_index();
    }
    catch (const std::exception &error)
    {
        throw std::runtime_error(_path.string() + " is not a whole safetensors file: " + error.what());
    }
}

void SafetensorsFile::read_index()
{
    const uint64_t file_bytes  = std::filesystem::file_size(_path);
    uint64_t       index_bytes = 0;
    read_bytes(0, &index_bytes, sizeof index_bytes);
    if (index_bytes > file_bytes - sizeof index_bytes)
    {
        throw std::runtime_error("the index is longer than the file");
    }
    std::string text(index_bytes, ' ');
    read_bytes(sizeof index_bytes, text.data(), text.size());

    const uint64_t       values_start = sizeof index_bytes + index_bytes;
    const nlohmann::json index        = nlohmann::json::parse(text);
    for (const auto &[name, description] : index.items())
    {
        if (name == "__metadata__" || description.at("dtype") != "F32")
        {
            continue;
        }
        const auto [begin, end] = description.at("data_offsets").get<std::pair<uint64_t, uint64_t>>();
        if (begin > end || end > file_bytes - values_start)
        {
            throw std::runtime_error(name + " lies outside the file");
        }
        _entries[name] = {make_checked_shape(description.at("shape"), end - begin), values_start + begin};
    }
}

void SafetensorsFile::read_bytes(uint64_t position, void *destination, size_t count)
{
    if (!_stream.seekg(position).read(static_cast<char *>(destination), count))
    {
        throw std::runtime_error("cannot read " + std::to_string(count) + " bytes from " + _path.string());
    }
}

std::vector<std::string> SafetensorsFile::names() const
{
    std::vector<std::string> names;
    names.reserve(_entries.size());
    for (const auto &[name, entry] : _entries)
    {
        names.push_back(name);
    }
    return names;
}

Tensor SafetensorsFile::read(const std::string &name)
{
    const auto found = _entries.find(name);
    if (found == _entries.end())
    {
        throw std::runtime_error(_path.string() + " has no float32 tensor " + name);
    }
    Tensor tensor;
    tensor.allocator()->init(TensorInfo(found->second.shape, 1, DataType::F32));
    tensor.allocator()->allocate();
    read_bytes(found->second.position, tensor.buffer(), tensor.info()->total_size());
    return tensor;
}

Tensor SafetensorsFile::read_filters(const std::string &name)
{
    // From (width, height, inputs, outputs) to (inputs, width, height, outputs).
    return to_nhwc(read(name), PermutationVector(2U, 0U, 1U, 3U));
}

Tensor SafetensorsFile::read_depthwise_filters(const std::string &name)
{
    // From (width, height, 1, channels) to (channels, width, height).
    return to_nhwc(read(name), PermutationVector(3U, 0U, 1U, 2U));
}
} // namespace examples
