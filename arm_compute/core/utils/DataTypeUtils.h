#pragma once

#include "arm_compute/core/CoreTypes.h"
#include "arm_compute/core/Export.h"

#include <cstddef>
#include <string>

namespace arm_compute
{
/// Returns the size of one value of `type` in bytes, or 0 for UNKNOWN.
TIDEPOOL_EXPORT std::size_t data_size_from_type(DataType type);

inline std::size_t element_size_from_data_type(DataType type)
{
    return data_size_from_type(type);
}

TIDEPOOL_EXPORT bool is_data_type_float(DataType type);
TIDEPOOL_EXPORT bool is_data_type_quantized(DataType type);

/// The enumerator's name.
TIDEPOOL_EXPORT const std::string &string_from_data_type(DataType type);

// Planar and subsampled formats have no single element type: these two throw for them.
TIDEPOOL_EXPORT DataType data_type_from_format(Format format);
TIDEPOOL_EXPORT std::size_t num_channels_from_format(Format format);
} // namespace arm_compute
