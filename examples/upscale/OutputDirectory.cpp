#include "examples/upscale/OutputDirectory.h"

#include <algorithm>
#include <string>

namespace examples
{
namespace fs = std::filesystem;

OutputDirectory::OutputDirectory(fs::path directory, std::vector<fs::path> inputs)
    : _directory(std::move(directory)), _reserved(std::move(inputs))
{
    std::error_code error;
    fs::create_directories(_directory, error);
    if (error)
    {
        throw std::system_error(error, "cannot create " + _directory.string());
    }
}

OutputPaths OutputDirectory::reserve_paths(const fs::path &input)
{
    const std::string stem = input.stem().string() + "_2x";
    for (int copy = 1;; ++copy)
    {
        const std::string name = copy == 1 ? stem : stem + '_' + std::to_string(copy);
        OutputPaths       paths{.image = _directory / (name + ".png"), .plan = _directory / (name + ".svg")};
        if (!is_reserved(paths.image) && !is_reserved(paths.plan))
        {
            _reserved.insert(_reserved.end(), {paths.image, paths.plan});
            return paths;
        }
    }
}

bool OutputDirectory::is_reserved(const fs::path &path) const
{
    // Files are compared rather than names, to see through links and file systems that ignore case.
    std::error_code missing;
    const auto      is_same_file = [&](const fs::path &reserved)
    { return fs::equivalent(path, reserved, missing); };
    return fs::exists(path, missing) && std::any_of(_reserved.begin(), _reserved.end(), is_same_file);
}
} // namespace examples
