// The ONNX importer. Both functions throw std::runtime_error if the model is malformed or exceeds a limit. A
// model with unsupported operators is imported, so that Graph::unsupported() can list them.
#pragma once

#include "arm_compute/core/Export.h"
#include "arm_compute/graph/Graph.h"

#include <cstddef>
#include <filesystem>

namespace arm_compute::graph
{
/// Memory-maps `file` and any external data, which must be inside the model's directory. The graph's
/// constants point into the mappings. If a file is overwritten or truncated they become invalid, and
/// constructing a Model throws an error that names the file. A Model keeps its own copies.
TIDEPOOL_EXPORT Graph load_onnx(const std::filesystem::path &file);

/// Parses `size` bytes at `bytes`, which must outlive the graph, as its constants point into them. External
/// data is resolved inside `directory`, and is rejected if that is empty.
TIDEPOOL_EXPORT Graph parse_onnx(const void *bytes, std::size_t size,
                                 const std::filesystem::path &directory = {});
} // namespace arm_compute::graph
