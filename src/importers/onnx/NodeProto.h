#pragma once

#include "arm_compute/graph/Graph.h"
#include "src/importers/onnx/TensorReader.h"

namespace arm_compute::graph::onnx
{
/// From a NodeProto. Nested graphs are not entered, so no file can exhaust the stack.
Node read_node(std::string_view message, TensorReader &tensors);
} // namespace arm_compute::graph::onnx
