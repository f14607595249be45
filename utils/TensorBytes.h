// A tensor's elements as dense bytes, dimension 0 fastest, for any back end and padding.
#pragma once

#include "arm_compute/core/ITensor.h"

#include <string>

namespace arm_compute::utils
{
std::string read_elements(ITensor &tensor);

/// `elements` must hold one value for each element of `tensor`.
void write_elements(ITensor &tensor, const void *elements);
} // namespace arm_compute::utils
