// Chooses where results go, so that none replaces an input or another result of the same command.
#pragma once

#include <filesystem>
#include <vector>

namespace examples
{
struct OutputPaths
{
    std::filesystem::path image;
    std::filesystem::path plan;
};

class OutputDirectory
{
public:
    /// Creates the directory if it is missing.
    OutputDirectory(std::filesystem::path directory, std::vector<std::filesystem::path> inputs);

    /// STEM_2x.png and STEM_2x.svg, or where those are taken, STEM_2x_2 and so on. Write both before asking
    /// again.
    OutputPaths reserve_paths(const std::filesystem::path &input);

private:
    bool is_reserved(const std::filesystem::path &path) const;

    std::filesystem::path              _directory;
    std::vector<std::filesystem::path> _reserved;
};
} // namespace examples
