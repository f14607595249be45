#pragma once

#include "arm_compute/graph/Graph.h"

#include <string_view>

namespace arm_compute::graph::onnx
{
/// From a ValueInfoProto. `role` is "input" or "output", for errors.
ValueInfo read_value_info(std::string_view message, const char *role);
} // namespace arm_compute::graph::onnx
