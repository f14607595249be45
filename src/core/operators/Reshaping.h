// Operators that keep all the elements in their order, under another shape, and those that read shapes. A
// negative axis counts from the end.
#pragma once

#include "src/core/operators/Parameters.h"

namespace arm_compute::ops
{
/// Reshapes to the output's shape.
struct Reshape
{
    Result<StridedView> select(const TensorDesc &input, const TensorDesc *output) const;
    bool                may_overwrite(std::size_t /*input*/) const { return true; }
};

/// Reshapes to a list of extents, of which one may be -1 and is then inferred.
struct ReshapeTo
{
    /// A 0 stands for the input's extent along that axis.
    bool copies_zeros = true;

    Result<StridedView> select(const TensorDesc &input, const TensorDesc &shape) const;
    InputUsage get_input_usage(std::size_t input) const { return get_data_then_parameters_usage(input); }
};

/// Reshapes to a matrix, whose columns are the axes from `axis` on.
struct Flatten
{
    int axis = 1;

    Result<StridedView> select(const TensorDesc &input) const;
};

/// Drops axes of one element: those that are named, or else all.
struct Squeeze
{
    Result<StridedView> select(const TensorDesc &input, const TensorDesc *axes) const;
    InputUsage get_input_usage(std::size_t input) const { return get_data_then_parameters_usage(input); }
};

/// Adds axes of one element, which are numbered as the output's.
struct Unsqueeze
{
    Result<StridedView> select(const TensorDesc &input, const TensorDesc &axes) const;
    InputUsage get_input_usage(std::size_t input) const { return get_data_then_parameters_usage(input); }
};

/// The S64 extents of the axes [first, last), or their product.
struct ShapeOf
{
    Index first      = 0;
    Index last       = max_rank;
    bool  multiplies = false;

    bool operator==(const ShapeOf &) const = default;

    /// The output's elements.
    Result<Dims> compute_values(TensorDescs operands) const;

    Result<DataType> infer_types() const { return DataType::S64; }
    Result<Dims>     infer_shapes(const TensorDesc &input) const;
    InputUsage       get_input_usage(std::size_t /*input*/) const { return InputUsage::Metadata; }
    StrideConstraint get_stride_constraint(std::size_t /*operand*/) const { return StrideConstraint::Dense; }
};

/// An S64 vector of constants and of the inputs' extents.
struct ShapeList
{
    static constexpr Index constant = -1;

    /// For each element, the index of the input whose axis `entries` holds, or `constant` if `entries` holds
    /// the value itself.
    Dims sources;
    Dims entries;

    /// The output's elements.
    Result<Dims> compute_values(TensorDescs operands) const;

    Result<DataType> infer_types() const { return DataType::S64; }
    Result<Dims>     infer_shapes(TensorDescs inputs) const;
    InputUsage       get_input_usage(std::size_t /*input*/) const { return InputUsage::Metadata; }
    StrideConstraint get_stride_constraint(std::size_t /*operand*/) const { return StrideConstraint::Dense; }
};
} // namespace arm_compute::ops
