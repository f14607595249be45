#pragma once

#include "arm_compute/core/Export.h"

#include <string_view>

namespace arm_compute
{
/// Returns the instruction set of the CPU kernels: "avx512", "avx2", "sse4" or "baseline" on x86, and "neon"
/// on Arm. It is the best that the processor supports, unless the environment variable TIDEPOOL_ISA names
/// another.
///
/// Throws, as configure() then does, if TIDEPOOL_ISA names one that the processor lacks.
TIDEPOOL_EXPORT std::string_view instruction_set();
} // namespace arm_compute
