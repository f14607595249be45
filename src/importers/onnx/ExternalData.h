// The files beside a model that hold its larger tensors. A model must not be able to read any other file.
#pragma once

#include "src/graph/ModelFile.h"

#include <map>
#include <optional>
#include <string>

namespace arm_compute::graph::onnx
{
/// The location of a tensor's external data.
struct ExternalLocation
{
    /// Takes one of the tensor's `external_data` entries.
    void read_entry(std::string_view entry);

    std::string                  location;
    std::uint64_t                offset = 0;
    std::optional<std::uint64_t> length;
};

class ExternalData
{
public:
    /// Without a `directory`, all external data is rejected.
    ///
    /// `target_directory` holds the model file itself, if that is reached through a symbolic link. Data may
    /// then be a link into it too, as in Hugging Face's cache. That exposes nothing new: the model could name
    /// those files if it were loaded by its real path.
    explicit ExternalData(std::filesystem::path directory, std::filesystem::path target_directory = {})
        : _directory(std::move(directory)), _target_directory(std::move(target_directory))
    {
    }

    /// A tensor's `size` bytes. Each file is mapped once.
    SharedBytes read(const ExternalLocation &external_location, std::size_t size);

private:
    std::filesystem::path resolve(const std::string &location) const;

    std::filesystem::path                        _directory;
    std::filesystem::path                        _target_directory;
    std::map<std::filesystem::path, SharedBytes> _files;
};
} // namespace arm_compute::graph::onnx
