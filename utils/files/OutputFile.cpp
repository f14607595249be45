#include "utils/files/OutputFile.h"

#include "src/core/ErrorFormat.h"

#include <cerrno>
#include <cstring>
#include <fstream>
#include <list>
#include <random>
#include <set>

namespace arm_compute::utils
{
namespace
{
namespace fs = std::filesystem;

void write_contents(const fs::path &destination, const OutputFile &file)
{
    std::ofstream stream(destination, std::ios::binary);
    stream << file.contents;
    stream.close();
    if (!stream)
    {
        throw_error("cannot write {}: {}", file.path.string(), std::strerror(errno));
    }
}

/// A temporary file that is removed unless it replaces its target.
class TemporaryFile
{
public:
    explicit TemporaryFile(const fs::path &target)
        : _target(fs::weakly_canonical(fs::absolute(target))),
          _path(_target.parent_path() / format_text(".tidepool-{}.tmp", std::random_device{}()))
    {
    }
    TemporaryFile(const TemporaryFile &)            = delete;
    TemporaryFile &operator=(const TemporaryFile &) = delete;

    ~TemporaryFile()
    {
        std::error_code ignored;
        fs::remove(_path, ignored);
    }

    const fs::path &path() const { return _path; }
    const fs::path &target() const { return _target; }

    void replace_target() const
    {
        if (fs::exists(_target))
        {
            fs::permissions(_path, fs::status(_target).permissions());
        }
        fs::rename(_path, _target);
    }

private:
    fs::path _target;
    fs::path _path;
};
} // namespace

void write_files(const std::vector<OutputFile> &files)
{
    std::list<TemporaryFile> temporary_files;
    std::set<fs::path>       targets;
    for (const OutputFile &file : files)
    {
        if (fs::exists(file.path) && !fs::is_regular_file(file.path))
        {
            write_contents(file.path, file);
            continue;
        }
        const TemporaryFile &temporary_file = temporary_files.emplace_back(file.path);
        if (!targets.insert(temporary_file.target()).second)
        {
            throw_error("{} is named for two different outputs", file.path.string());
        }
        write_contents(temporary_file.path(), file);
    }
    for (const TemporaryFile &temporary_file : temporary_files)
    {
        temporary_file.replace_target();
    }
}
} // namespace arm_compute::utils
