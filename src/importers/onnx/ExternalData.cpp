#include "src/importers/onnx/ExternalData.h"

#include "src/core/ErrorFormat.h"
#include "src/importers/onnx/FieldNumbers.h"
#include "src/importers/onnx/ProtoReader.h"

#include <algorithm>
#include <charconv>

namespace arm_compute::graph::onnx
{
namespace
{
namespace fs = std::filesystem;

std::uint64_t parse_byte_count(std::string_view key, std::string_view text)
{
    std::uint64_t count      = 0;
    const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), count);
    TIDEPOOL_THROW_IF(error != std::errc{} || stop != text.data() + text.size(),
                      "the external data's {} is '{}' but must be a number of bytes", key, text);
    return count;
}

/// Both paths are canonical.
bool is_inside(const fs::path &file, const fs::path &directory)
{
    return std::mismatch(directory.begin(), directory.end(), file.begin(), file.end()).first ==
           directory.end();
}
} // namespace

void ExternalLocation::read_entry(std::string_view entry)
{
    const std::string_view key   = find_field(entry, entry_proto::key).value_or("");
    const std::string_view value = find_field(entry, entry_proto::value).value_or("");
    if (key == "location")
    {
        location = value;
    }
    else if (key == "offset")
    {
        offset = parse_byte_count(key, value);
    }
    else if (key == "length")
    {
        length = parse_byte_count(key, value);
    }
}

fs::path ExternalData::resolve(const std::string &location) const
{
    TIDEPOOL_THROW_IF(_directory.empty(), "no directory was given in which to look for it");
    const fs::path relative(location);
    TIDEPOOL_THROW_IF(
        relative.is_absolute() || std::find(relative.begin(), relative.end(), "..") != relative.end(),
        "the path must stay inside the model's directory, so it may not be absolute or contain '..'");
    std::error_code error;
    fs::path        file = fs::canonical(_directory / relative, error);
    TIDEPOOL_THROW_IF(error, "cannot find it in {}: {}", _directory.string(), error.message());
    TIDEPOOL_THROW_IF(!is_inside(file, fs::canonical(_directory)) && file.parent_path() != _target_directory,
                      "a symbolic link leads outside the model's directory, to {}", file.string());
    return file;
}

SharedBytes ExternalData::read(const ExternalLocation &external_location, std::size_t size)
{
    TIDEPOOL_THROW_IF(external_location.location.empty() || external_location.location.contains('\0'),
                      "the data is external but has no valid location");
    const auto borrow = [&]() -> SharedBytes
    {
        TIDEPOOL_THROW_IF(external_location.length && *external_location.length != size,
                          "the length is {} bytes but the type and shape need {}", *external_location.length,
                          size);
        const fs::path path = resolve(external_location.location);
        SharedBytes   &file = _files[path];
        if (!file.owner)
        {
            file = load_file(path);
        }
        TIDEPOOL_THROW_IF(external_location.offset > file.bytes.size() ||
                              size > file.bytes.size() - external_location.offset,
                          "the file has {} bytes, too few for {} at offset {}", file.bytes.size(), size,
                          external_location.offset);
        return {file.bytes.substr(external_location.offset, size), file.owner};
    };
    return with_error_context(borrow, "external data '{}'", external_location.location);
}
} // namespace arm_compute::graph::onnx
