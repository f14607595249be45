#pragma once

#include <filesystem>
#include <fstream>
#include <random>
#include <string>

namespace arm_compute::test
{
/// A new directory, which is removed with all that it holds.
class TemporaryDirectory
{
public:
    TemporaryDirectory() { std::filesystem::create_directory(_directory); }
    TemporaryDirectory(const TemporaryDirectory &)            = delete;
    TemporaryDirectory &operator=(const TemporaryDirectory &) = delete;

    ~TemporaryDirectory()
    {
        std::error_code ignored;
        std::filesystem::remove_all(_directory, ignored);
    }

    std::string path(const std::string &name) const { return _directory / name; }

    /// Makes any directories in `name`, and returns the file's path.
    std::string write(const std::string &name, const std::string &contents) const
    {
        std::filesystem::create_directories((_directory / name).parent_path());
        std::ofstream(path(name), std::ios::binary) << contents;
        return path(name);
    }

    std::string read(const std::string &name) const
    {
        std::ifstream file(path(name), std::ios::binary);
        return {std::istreambuf_iterator<char>(file), {}};
    }

    std::ptrdiff_t count_files() const
    {
        return std::distance(std::filesystem::directory_iterator(_directory), {});
    }

private:
    std::filesystem::path _directory =
        std::filesystem::temp_directory_path() / ("tidepool-test-" + std::to_string(std::random_device{}()));
};
} // namespace arm_compute::test
