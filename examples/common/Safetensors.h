// Reads tensors that PyTorch saved in the safetensors format: a length, a JSON index, then the raw values.
#pragma once

#include "arm_compute/runtime/Tensor.h"

#include <filesystem>
#include <fstream>
#include <map>
#include <string>
#include <vector>

namespace examples
{
/// The float32 tensors of one file. A missing tensor or a damaged file throws std::runtime_error.
class SafetensorsFile
{
public:
    explicit SafetensorsFile(std::filesystem::path path);

    std::vector<std::string> names() const;

    /// An allocated tensor with the values in the file's order, so its shape is PyTorch's reversed.
    arm_compute::Tensor read(const std::string &name);

    /// The weights of a torch.nn.Conv2d, as an NHWC convolution takes them.
    arm_compute::Tensor read_filters(const std::string &name);

    /// The weights of a torch.nn.Conv2d with one group per channel, as an NHWC depthwise convolution takes
    /// them.
    arm_compute::Tensor read_depthwise_filters(const std::string &name);

private:
    struct Entry
    {
        arm_compute::TensorShape shape;
        uint64_t                 position;
    };

    void read_index();
    void read_bytes(uint64_t position, void *destination, size_t count);

    std::filesystem::path        _path;
    std::ifstream                _stream;
    std::map<std::string, Entry> _entries;
};
} // namespace examples
