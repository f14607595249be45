#pragma once

#include "arm_compute/core/Error.h"
#include "arm_compute/core/Export.h"
#include "arm_compute/core/PixelValue.h"
#include "arm_compute/core/Types.h"
#include "arm_compute/core/utils/DataTypeUtils.h"

#include <string>
#include <utility>

namespace arm_compute
{
/// The enumerator's name.
TIDEPOOL_EXPORT const std::string &string_from_data_layout(DataLayout layout);

/// Returns the output width and height of a convolution or pooling. Throws if the kernel exceeds the padded
/// input.
TIDEPOOL_EXPORT std::pair<unsigned int, unsigned int> scaled_dimensions(
    int width, int height, int kernel_width, int kernel_height, const PadStrideInfo &pad_stride_info,
    const Size2D &dilation = Size2D(1, 1));

/// Returns the output width and height of a deconvolution. Throws if the padding makes the output empty.
TIDEPOOL_EXPORT std::pair<unsigned int, unsigned int> deconvolution_output_dimensions(
    unsigned int width, unsigned int height, unsigned int kernel_width, unsigned int kernel_height,
    const PadStrideInfo &pad_stride_info);
} // namespace arm_compute
