#include "tools/command/OutputDirectory.h"

#include "src/core/ErrorFormat.h"
#include "utils/files/OutputFile.h"
#include "utils/npy/Npy.h"

#include <charconv>
#include <optional>

namespace arm_compute::tools
{
namespace
{
namespace fs = std::filesystem;

/// The index that `name` is, if the command could have written it: decimal, with no sign or leading zero.
std::optional<std::size_t> parse_index(const std::string &name)
{
    std::size_t index = 0;
    std::from_chars(name.data(), name.data() + name.size(), index);
    return std::to_string(index) == name ? std::optional(index) : std::nullopt;
}

/// Removes each K.npy with K >= `first_stale_index`. Returns whether there was one.
bool remove_run_outputs(const fs::path &run_directory, std::size_t first_stale_index)
{
    bool has_removed_file = false;
    for (const fs::directory_entry &entry : fs::directory_iterator(run_directory))
    {
        const std::optional<std::size_t> index = parse_index(entry.path().stem().string());
        if (index && *index >= first_stale_index && entry.path().extension() == ".npy" &&
            entry.is_regular_file())
        {
            fs::remove(entry.path());
            has_removed_file = true;
        }
    }
    return has_removed_file;
}
} // namespace

bool is_output_path(const fs::path &output_directory, const fs::path &path)
{
    std::error_code error;
    const auto      is_result_name = [&](const fs::path &name)
    {
        const fs::path run_name = name.parent_path().filename();
        return parse_index(run_name.string()) &&
               fs::equivalent(output_directory / run_name / name.filename(), path, error);
    };
    return is_result_name(path) || is_result_name(fs::canonical(path, error));
}

void write_run_outputs(const fs::path &output_directory, std::size_t run_index, const graph::Session &session,
                       std::size_t output_count)
{
    const fs::path                 run_directory = output_directory / std::to_string(run_index);
    std::vector<utils::OutputFile> files;
    files.reserve(output_count);
    for (std::size_t index = 0; index < output_count; ++index)
    {
        files.push_back(
            {run_directory / format_text("{}.npy", index), utils::format_npy(session.output(index))});
    }
    std::error_code error;
    fs::create_directories(run_directory, error);
    if (error)
    {
        throw_error("cannot create the directory {}: {}", run_directory.string(), error.message());
    }
    utils::write_files(files);
}

void remove_stale_outputs(const fs::path &output_directory, std::size_t run_count, std::size_t output_count)
{
    // An empty path stands for the working directory.
    for (const fs::directory_entry &entry : fs::directory_iterator(output_directory / "."))
    {
        const std::optional<std::size_t> run_index = parse_index(entry.path().filename().string());
        if (run_index && entry.is_directory() && (*run_index < run_count || !entry.is_symlink()) &&
            remove_run_outputs(entry.path(), *run_index < run_count ? output_count : 0) &&
            !entry.is_symlink() && fs::is_empty(entry.path()))
        {
            fs::remove(entry.path());
        }
    }
}
} // namespace arm_compute::tools
