// Saves and restores built programs in one file, for systems with no usable cache directory.
#pragma once

#include "arm_compute/core/Export.h"

#include <string>

namespace arm_compute
{
/// Atomically replaces `filename`. Throws if it cannot be written.
TIDEPOOL_EXPORT void save_program_cache_to_file(const std::string &filename = "cache.bin");

/// Loads the programs in `filename` that are intact and match the device and driver; others are built on
/// demand. A missing file is treated as empty.
TIDEPOOL_EXPORT void restore_program_cache_from_file(const std::string &filename = "cache.bin");
} // namespace arm_compute
