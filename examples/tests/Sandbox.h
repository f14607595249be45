// A temporary directory in which a test makes files and runs the example commands as a user would.
#pragma once

#include <filesystem>
#include <string>

namespace examples
{
struct ProcessResult
{
    int         status;
    std::string output;
    std::string errors;
};

class Sandbox
{
public:
    Sandbox();
    Sandbox(const Sandbox &)            = delete;
    Sandbox &operator=(const Sandbox &) = delete;
    ~Sandbox();

    std::filesystem::path operator/(const std::string &name) const { return _directory / name; }

    void        write(const std::string &name, const std::string &bytes) const;
    std::string read(const std::string &name) const;

    /// Runs a program from this directory. The shell splits `arguments`. Throws if the program crashes.
    ProcessResult run(const std::string &program, const std::string &arguments) const;

private:
    std::filesystem::path _directory;
};
} // namespace examples
