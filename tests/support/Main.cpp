#define CATCH_CONFIG_RUNNER
#include "tests/support/Catch.h"

#include "arm_compute/runtime/NEON/InstructionSet.h"

#include <iostream>

int main(int argc, char **argv) // NOLINT(bugprone-exception-escape): ending the program fails the test.
{
    try
    {
        arm_compute::instruction_set();
    }
    catch (const std::runtime_error &error)
    {
        // CTest shows a run for an instruction set that this processor lacks as skipped.
        constexpr int skipped = 77;
        std::cerr << error.what() << '\n';
        return skipped;
    }
    return Catch::Session().run(argc, argv);
}
