// Host-side constructors for the types in kernels/elementwise/ElementwiseArguments.h.
#pragma once

#include "src/core/TensorDesc.h"
#include "src/core/operators/Elementwise.h"
#include "src/gpu/cl/kernels/elementwise/ElementwiseArguments.h"

namespace arm_compute::gpu
{
/// The run length of a kernel that works on float4.
constexpr Index vec4_run_length = 4;

/// `output` is operand 0, and `inputs`, which broadcast to it or are absent, follow.
ElementwiseLoop make_elementwise_loop(const TensorDesc &output, TensorDescs inputs, Index run_length);

/// An input with no memory, whose offset is the coordinate along `axis` of `shape`.
TensorDesc make_coordinate_operand(Index axis, const Dims &shape);

// Converts the elementwise schemas to the kernels' ElementwiseOp. The caller sets the data types.
ElementwiseOp make_elementwise_op(const ops::Activation &attributes);
ElementwiseOp make_elementwise_op(const ops::Arithmetic &attributes);
ElementwiseOp make_elementwise_op(const ops::Cast &attributes);
ElementwiseOp make_elementwise_op(const ops::Comparison &attributes);
ElementwiseOp make_elementwise_op(const ops::IntegerBinary &attributes);
ElementwiseOp make_elementwise_op(const ops::Select &attributes);
ElementwiseOp make_elementwise_op(const ops::Unary &attributes);
} // namespace arm_compute::gpu
