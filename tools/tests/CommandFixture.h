#pragma once

#include "tests/support/Catch.h"
#include "tests/support/TemporaryDirectory.h"
#include "tools/command/Command.h"

#include <sstream>

namespace arm_compute::test
{
using Arguments = std::vector<std::string>;

/// Runs the command, and returns its standard output if it `succeeds`, or else its standard error.
inline std::string run_tidepool(Arguments arguments, const Arguments &more, bool succeeds)
{
    arguments.insert(arguments.end(), more.begin(), more.end());
    std::ostringstream out;
    std::ostringstream errors;
    const int          status = tools::run_command(arguments, out, errors);
    CAPTURE(errors.str());
    CHECK((status == 0) == succeeds);
    CHECK((succeeds ? errors : out).str().empty());
    return (succeeds ? out : errors).str();
}
} // namespace arm_compute::test
