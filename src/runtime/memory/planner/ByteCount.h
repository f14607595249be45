// Arithmetic on byte counts that saturates, so that a planner checks for overflow once, on its result.
#pragma once

#include "src/core/ErrorFormat.h"
#include "src/core/Saturating.h"

#include <cstdint>
#include <limits>

namespace arm_compute::planner
{
using ByteCount = std::uint64_t;

/// Represents every count that does not fit in 64 bits.
inline constexpr ByteCount saturated_bytes = std::numeric_limits<ByteCount>::max();

/// The bytes from `bytes` up to the next multiple of `alignment`, a power of two.
constexpr ByteCount get_padding(ByteCount bytes, ByteCount alignment)
{
    return -bytes & (alignment - 1);
}

constexpr ByteCount align_up(ByteCount bytes, ByteCount alignment)
{
    return saturating_add(bytes, get_padding(bytes, alignment));
}

inline void throw_if_saturated(ByteCount total)
{
    TIDEPOOL_THROW_IF(total == saturated_bytes,
                      "memory planner: the buffers need more bytes than fit in 64 bits");
}
} // namespace arm_compute::planner
