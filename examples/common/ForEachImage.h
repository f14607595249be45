// The loop that the example commands share, in which one bad image does not stop the others.
#pragma once

#include <cstdlib>
#include <exception>
#include <filesystem>
#include <iostream>
#include <vector>

namespace examples
{
/// Calls `process(path)` for each path, and reports what it throws. Returns the command's exit status.
template <typename Process>
int for_each_image(const std::vector<std::filesystem::path> &paths, Process &&process)
{
    int status = EXIT_SUCCESS;
    for (const std::filesystem::path &path : paths)
    {
        try
        {
            process(path);
        }
        catch (const std::exception &error)
        {
            std::cerr << path.string() << ": " << error.what() << '\n';
            status = EXIT_FAILURE;
        }
    }
    return status;
}
} // namespace examples
