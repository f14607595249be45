#pragma once

#include "arm_compute/runtime/functions/Function.h"

namespace arm_compute::functions
{
// Logical operations treat any nonzero byte as true, and produce 1 or 0. Bitwise ones operate on each bit.

enum class TIDEPOOL_EXPORT LogicalOp
{
    LogicalAnd,
    LogicalOr,
    BitwiseAnd,
    BitwiseOr,
    BitwiseXor
};

enum class TIDEPOOL_EXPORT NotOp
{
    LogicalNot,
    BitwiseNot
};

/// Applies the logical or bitwise operation `Kind` elementwise.
template <typename Backend, LogicalOp Kind>
class TIDEPOOL_EXPORT LogicalBinary : public Function
{
public:
    using Tensor = typename Backend::Tensor;
    using Function::Function;

    /// @param input1 First operand: U8, like the other tensors.
    /// @param input2 Second operand, broadcast against `input1`.
    /// @param output Destination of the broadcast shape. It may be an input that has that shape.
    void configure(const Tensor *input1, const Tensor *input2, Tensor *output);

    static Status validate(const ITensorInfo *input1, const ITensorInfo *input2, const ITensorInfo *output);
};

/// Applies logical or bitwise NOT elementwise.
template <typename Backend, NotOp Kind>
class TIDEPOOL_EXPORT Not : public Function
{
public:
    using Tensor = typename Backend::Tensor;
    using Function::Function;

    /// @param input Source tensor: U8.
    /// @param output Destination with the shape and type of `input`. It may be `input`.
    void configure(const Tensor *input, Tensor *output);

    static Status validate(const ITensorInfo *input, const ITensorInfo *output);
};

template <typename Backend>
using LogicalAnd = LogicalBinary<Backend, LogicalOp::LogicalAnd>;
template <typename Backend>
using LogicalOr = LogicalBinary<Backend, LogicalOp::LogicalOr>;
template <typename Backend>
using BitwiseAnd = LogicalBinary<Backend, LogicalOp::BitwiseAnd>;
template <typename Backend>
using BitwiseOr = LogicalBinary<Backend, LogicalOp::BitwiseOr>;
template <typename Backend>
using BitwiseXor = LogicalBinary<Backend, LogicalOp::BitwiseXor>;

template <typename Backend>
using LogicalNot = Not<Backend, NotOp::LogicalNot>;
template <typename Backend>
using BitwiseNot = Not<Backend, NotOp::BitwiseNot>;
} // namespace arm_compute::functions
