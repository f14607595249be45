// Operations that only move elements.
#pragma once

#include "tests/reference/Array.h"

namespace arm_compute::test::reference
{
/// The same values in the same order.
Array reshape(const Array &input, const Shape &shape);

/// Axis i of the result is axis order[i] of the input. Axes beyond the order stay where they are.
Array permute(const Array &input, const std::vector<int> &order);

/// Swaps the rows and columns of each matrix.
Array transpose(const Array &input);

Array concatenate(const std::vector<Array> &inputs, size_t axis);

/// TensorFlow's order: the position within a block varies more slowly than the output channel.
Array depth_to_space(const Array &input, int block);
} // namespace arm_compute::test::reference
