// Gather and scatter operators on elements of any type, with S32 or S64 indices. A negative index or axis
// counts from the end. An index out of range makes run() throw, and touches no memory.
#pragma once

#include "src/core/OpSchema.h"

namespace arm_compute::ops
{
/// Maps each element of `slices`, such as a gather's output, to the element of `table` that its indices
/// select. `slices`, `table` and `indices` have one shape. A stride is 0 along an axis that does not advance
/// that operand.
struct IndexGeometry
{
    TensorDesc slices;
    /// The elements that indices of 0 would select.
    TensorDesc table;
    /// The first of each element's indices.
    TensorDesc indices;
    /// The stride between the coordinates of one index tuple.
    Index index_stride;
    /// The axes of the table that the coordinates index.
    TensorDesc indexed_axes;
    /// If false, a negative index is out of range.
    bool allows_negative_indices = true;

    /// `indices` without its broadcast axes.
    TensorDesc get_distinct_indices() const;
};

[[noreturn]] void throw_index_error(Index index, Index extent);

/// Replaces an axis of the data by the axes of the indices.
struct Gather
{
    int axis = 0;
    /// If false, a negative index is out of range.
    bool allows_negative_indices = true;

    Result<DataType> infer_types(const TensorDesc &data, const TensorDesc &indices) const;
    Result<Dims>     infer_shapes(const TensorDesc &data, const TensorDesc &indices) const;
    OpTraits         get_traits() const { return {.supports_fp16 = true, .moves_elements_only = true}; }
    double           count_flops_per_output(TensorDescs /*operands*/) const { return 0; }

    IndexGeometry get_geometry(const TensorDesc &slices, const TensorDesc &table,
                               const TensorDesc &indices) const;
};

/// Each index gives the coordinate along `axis` of one element, whose other coordinates are those of the
/// index.
struct GatherElements
{
    int axis = 0;

    Result<DataType> infer_types(const TensorDesc &data, const TensorDesc &indices) const
    {
        return Gather().infer_types(data, indices);
    }
    Result<Dims> infer_shapes(const TensorDesc &data, const TensorDesc &indices) const;
    OpTraits     get_traits() const { return {.supports_fp16 = true}; }
    double       count_flops_per_output(TensorDescs /*operands*/) const { return 0; }

    IndexGeometry get_geometry(const TensorDesc &slices, const TensorDesc &table,
                               const TensorDesc &indices) const;
};

/// Each row of the indices holds the first coordinates, after those of the batch, of a slice of the data.
struct GatherND
{
    int batch_axes = 0;

    Result<DataType> infer_types(const TensorDesc &data, const TensorDesc &indices) const
    {
        return Gather().infer_types(data, indices);
    }
    Result<Dims> infer_shapes(const TensorDesc &data, const TensorDesc &indices) const;
    OpTraits     get_traits() const { return {.supports_fp16 = true}; }
    double       count_flops_per_output(TensorDescs /*operands*/) const { return 0; }

    IndexGeometry get_geometry(const TensorDesc &slices, const TensorDesc &table,
                               const TensorDesc &indices) const;
};

/// The data, with the slice that each row of the indices names combined with its update, in their order.
struct ScatterND
{
    enum class Combination
    {
        Replace,
        Add,
        Multiply,
        Minimum,
        Maximum
    };

    Combination combination = Combination::Replace;

    Result<DataType> infer_types(const TensorDesc &data, const TensorDesc &indices,
                                 const TensorDesc &updates) const;
    Result<Dims>     infer_shapes(const TensorDesc &data, const TensorDesc &indices,
                                  const TensorDesc &updates) const;
    bool             may_overwrite(std::size_t input) const { return input == 0; }
    /// The updates lie in memory in the order in which they apply.
    StrideConstraint get_stride_constraint(std::size_t operand) const
    {
        return operand == 2 ? StrideConstraint::Dense : StrideConstraint::Any;
    }
};
} // namespace arm_compute::ops
