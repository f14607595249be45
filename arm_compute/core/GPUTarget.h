#pragma once

namespace arm_compute
{
/// Mali GPU families. Kernels are selected by device limits, so every device reports UNKNOWN.
enum class GPUTarget
{
    UNKNOWN,
    MIDGARD,
    BIFROST,
    VALHALL,
    FIFTHGEN
};
} // namespace arm_compute
