// Atomic replacement of output files.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace arm_compute::utils
{
struct OutputFile
{
    std::filesystem::path path;
    std::string           contents;
};

/// Writes each file beside its target, and renames them only once all are complete. A symbolic link is
/// followed, and a replaced file's permissions are kept. Devices and pipes are written directly.
void write_files(const std::vector<OutputFile> &files);
} // namespace arm_compute::utils
