#include "examples/tests/Sandbox.h"

#include "examples/common/Formats.h"

#include <sys/wait.h>

#include <cstdlib>
#include <iterator>

namespace examples
{
Sandbox::Sandbox()
{
    std::string name = std::filesystem::temp_directory_path() / "tidepool-XXXXXX";
    if (mkdtemp(name.data()) == nullptr)
    {
        throw std::system_error(errno, std::generic_category(), "cannot create " + name);
    }
    _directory = name;
}

Sandbox::~Sandbox()
{
    std::error_code ignored;
    std::filesystem::remove_all(_directory, ignored);
}

void Sandbox::write(const std::string &name, const std::string &bytes) const
{
    write_file(_directory / name, [&](std::ostream &stream) { stream << bytes; });
}

std::string Sandbox::read(const std::string &name) const
{
    std::ifstream stream = open_file(_directory / name);
    return {std::istreambuf_iterator<char>(stream), {}};
}

ProcessResult Sandbox::run(const std::string &program, const std::string &arguments) const
{
    const std::string command =
        "cd '" + _directory.string() + "' && exec '" + program + "' " + arguments + " >stdout 2>stderr";
    const int status = std::system(command.c_str()); // NOLINT(bugprone-command-processor)
    if (!WIFEXITED(status))
    {
        throw std::runtime_error(program + " crashed: " + read("stderr"));
    }
    return {.status = WEXITSTATUS(status), .output = read("stdout"), .errors = read("stderr")};
}
} // namespace examples
