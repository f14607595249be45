#pragma once

#include "arm_compute/core/CoreTypes.h"

#include <cstdint>

namespace arm_compute::graph::onnx
{
/// The DataType for a TensorProto.DataType code. Throws, naming the type, if there is none.
DataType element_type(std::int64_t code);
} // namespace arm_compute::graph::onnx
