// PPM and PGM files. stb_image reads them too, but takes a file that is cut short, and misreads deep samples.
#pragma once

#include "utils/image/Bitmap.h"

#include <string_view>

namespace arm_compute::utils
{
/// Whether `bytes` start a binary PPM or PGM file.
bool is_netpbm(std::string_view bytes);

/// Samples of any depth are scaled to eight bits.
Bitmap parse_netpbm(std::string_view bytes);
} // namespace arm_compute::utils
