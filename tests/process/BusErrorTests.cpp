// The library's SIGBUS handler must not change what a program's own faults do.
#include "src/platform/MappedFile.h"
#include "tests/process/ChildProcess.h"
#include "tests/support/Catch.h"
#include "tests/support/TemporaryDirectory.h"

#include <sys/mman.h>

#include <csignal>

namespace arm_compute::test
{
namespace
{
/// Reads past the end of a mapping of the program's own, while the library has one too.
void raise_unrelated_bus_error(const std::string &path)
{
    const platform::MappedFile mapped(std::make_unique<platform::InputFile>(path), path);
    const platform::InputFile  file(path);
    constexpr std::size_t      mapping_bytes = 1 << 20;
    const auto *const          bytes         = static_cast<const volatile char *>(
        mmap(nullptr, mapping_bytes, PROT_READ, MAP_PRIVATE, file.get_descriptor(), 0));
    _exit(bytes[mapping_bytes - 1]);
}

void exit_with_status_7(int /*signal_number*/)
{
    _exit(7);
}
} // namespace

TEST_CASE_METHOD(TemporaryDirectory, "a SIGBUS outside a model's files has its usual effect", "[sigbus]")
{
    const std::string path       = write("data", "abc");
    const auto        fault_with = [&](void (*handler)(int))
    {
        return run_in_child(
            [&]
            {
                std::signal(SIGBUS, handler);
                raise_unrelated_bus_error(path);
            });
    };
    CHECK(fault_with(SIG_DFL) == "signal " + std::to_string(SIGBUS));
    CHECK(fault_with(exit_with_status_7) == "exit status 7");
}

TEST_CASE_METHOD(TemporaryDirectory, "the program's SIGBUS handler is restored when no file is mapped",
                 "[sigbus]")
{
    const std::string path     = write("data", "abc");
    const auto        original = std::signal(SIGBUS, exit_with_status_7);
    {
        const platform::MappedFile mapped(std::make_unique<platform::InputFile>(path), path);
    }
    CHECK(std::signal(SIGBUS, original) == &exit_with_status_7);
}
} // namespace arm_compute::test
