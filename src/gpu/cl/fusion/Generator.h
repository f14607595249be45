// Generates the OpenCL C that makes one of the library's kernels the root of a fused group, on top of
// kernels/fusion/fused_epilogue.cl. The text depends on no shape, and contains no user-chosen name.
#pragma once

#include "src/core/operators/FusedGroup.h"

#include <string>

namespace arm_compute::gpu
{
/// Appends the group's outputs and then its side inputs to the kernels' parameters. It precedes a program.
std::string generate_parameters(const ops::FusedGroup &group);

/// The group's operations, as a function of the root's result. It follows a program.
std::string generate_epilogue(const ops::FusedGroup &group);
} // namespace arm_compute::gpu
