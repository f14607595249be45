// Runs a scenario in a process of its own. The test program itself then never starts a thread or a driver.
#pragma once

#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <functional>
#include <iostream>
#include <string>

namespace arm_compute::test
{
inline const std::string clean_exit = "exit status 0";

/// For use in a child, where Catch2's assertions would go unreported.
inline void require_in_child(bool condition, const char *description)
{
    if (!condition)
    {
        std::cerr << "Failed in a child process: " << description << '\n';
        _exit(1);
    }
}

/// Forks, calls `scenario` and then exit(0) in the child, and describes how the child ended.
inline std::string run_in_child(const std::function<void()> &scenario)
{
    // A child that hangs is ended by SIGALRM.
    constexpr unsigned int timeout_seconds = 120;
    std::fflush(nullptr);
    const pid_t child = fork();
    if (child == 0)
    {
        alarm(timeout_seconds);
        try
        {
            scenario();
        }
        catch (const std::exception &error)
        {
            require_in_child(false, error.what());
        }
        std::exit(0);
    }
    int status = 0;
    if (child < 0 || waitpid(child, &status, 0) != child)
    {
        return "no child process";
    }
    return WIFEXITED(status) ? "exit status " + std::to_string(WEXITSTATUS(status))
                             : "signal " + std::to_string(WTERMSIG(status));
}

inline bool throws_with(const std::function<void()> &action, const std::string &expected_text)
{
    try
    {
        action();
    }
    catch (const std::runtime_error &error)
    {
        return std::string(error.what()).contains(expected_text);
    }
    return false;
}
} // namespace arm_compute::test
