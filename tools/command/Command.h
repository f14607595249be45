// The `tidepool` command.
#pragma once

#include <iosfwd>
#include <string>
#include <vector>

namespace arm_compute::tools
{
/// Runs the command with these arguments, which leave out the program's name, and returns its exit status.
int run_command(const std::vector<std::string> &arguments, std::ostream &out, std::ostream &errors);
} // namespace arm_compute::tools
