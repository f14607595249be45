#pragma once

#include "tools/csv/BufferTable.h"

namespace arm_compute::tools
{
/// The buffers in a model's arena, with the nodes' numbers as times. `shapes` are of the form NAME=1x3x8x8.
BufferTable read_model_buffers(const std::filesystem::path &file, const std::vector<std::string> &shapes);
} // namespace arm_compute::tools
